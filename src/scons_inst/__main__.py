"""`python -m scons_inst`, for rules that must not depend on PATH."""

import sys

from scons_inst.cli import main

sys.exit(main())
