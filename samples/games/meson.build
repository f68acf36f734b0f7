stage_dep = declare_dependency(
  link_with: static_library('stage', 'stage.c', 'film.c', 'dungeon.c',
    c_args: '-DART_FOLDER="@0@"'.format(scenes_folder / 'images'),
    dependencies: rushlight_io_dep),
  include_directories: include_directories('.'),
  dependencies: rushlight_io_dep)

foreach name, source : {'dungeon': 'dungeon_walk.c', 'street': 'street.c', 'cave': 'cave.c'}
  test(name, executable(name, source, dependencies: stage_dep),
    args: [meson.current_build_dir() / name, '3'], suite: 'samples', timeout: 120)
endforeach
