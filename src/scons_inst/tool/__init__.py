def install(env): pass
