test('core',
  executable('test-core', 'base.c', 'errors.c', 'index.c', 'main.c', 'objects.c',
    dependencies: test_support),
  suite: 'core', timeout: 600)
