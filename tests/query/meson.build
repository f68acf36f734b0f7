query_test_sources = files('errors.c', 'fixture.c', 'geometry.c', 'lightmap.c', 'main.c', 'points.c',
  'probes.c', 'sameness.c', 'sensors.c')

test('query',
  executable('test-query', query_test_sources,
    include_directories: include_directories('../../samples'), dependencies: test_support),
  suite: 'query', timeout: 600)
