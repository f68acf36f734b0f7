kernel_sources += files('blend.c', 'blur.c', 'coverage.c', 'gradient.c', 'texture.c')
