core_sources += files('halo.c', 'shine.c')
