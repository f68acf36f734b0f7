kernel_sources += files('convert.c')
subdir('raster')
subdir('tile')
