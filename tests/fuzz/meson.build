fuzz_targets = {
  'api': [files('api.c', 'edits.c'), rushlight_dep],
  'colour': [files('colour.c'), rushlight_io_dep],
  'query': [files('query.c', 'edits.c'), rushlight_dep],
  'raster': [files('raster.c'), rushlight_dep],
  'scene': [files('scene.c'), rushlight_io_dep],
}
fuzz_args = ['-DIMAGE_FOLDER="@0@"'.format(meson.current_source_dir() / '../io/fixtures/images')]

foreach name, target : fuzz_targets
  if get_option('fuzzers')
    executable('fuzz-' + name, target[0], 'fuzz.c', c_args: fuzz_args,
      link_args: '-fsanitize=fuzzer', dependencies: target[1])
  else
    test('replay-' + name,
      executable('replay-' + name, target[0], 'fuzz.c', 'replay.c', c_args: fuzz_args,
        dependencies: target[1]),
      args: meson.current_source_dir() / 'inputs' / name, suite: 'fuzz', timeout: 300)
  endif
endforeach
