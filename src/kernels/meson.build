kernel_sources += files('convert.c')
