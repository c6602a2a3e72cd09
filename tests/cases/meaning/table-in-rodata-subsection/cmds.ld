SECTIONS { .cmds : ALIGN(8) { cmds_start = .; KEEP(*(.rodata_cmds)) cmds_end = .; } } INSERT AFTER .rodata;
