# Programs that need only the core, and so build for any platform.
test('raster-hash',
  executable('raster-hash', 'raster_hash.c', '../tests/raster/scribble.c',
    include_directories: private_include,
    dependencies: [random_scenes, rushlight_dep]),
  suite: 'raster', timeout: 600)

executable('isa-speed', 'isa_speed.c', dependencies: [random_scenes, rushlight_dep])
