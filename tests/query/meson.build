query_test_sources = files('errors.c', 'fixture.c', 'geometry.c', 'lightmap.c', 'main.c', 'points.c',
  'probes.c', 'sameness.c', 'sensors.c')

test('query',
  executable('test-query', query_test_sources,
    include_directories: include_directories('../../samples'), dependencies: test_support),
  suite: 'query', timeout: 600)

if not meson.is_cross_build()
  test('query-command', find_program('command.sh'),
    args: [rushlight_command, files('command.json')], suite: 'query')
endif
