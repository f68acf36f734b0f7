raster_test_sources = files('blur.c', 'coverage.c', 'errors.c', 'gradients.c', 'hostile.c',
  'images.c', 'kernels.c', 'lightmap.c', 'main.c', 'operations.c', 'scribble.c', 'sheet.c')

test('raster', executable('test-raster', raster_test_sources, dependencies: test_support),
  suite: 'raster', timeout: 600)

test('web-platform-tests-and-blends',
  executable('test-canvas', 'canvas.c', 'sheet.c', dependencies: [test_support, jansson]),
  args: shared_material / 'canvas', suite: 'canvas', timeout: 600)
