foreach name : ['magic_blocks', 'stealth', 'lit_mesh']
  test(name, executable(name, name + '.c', dependencies: [stage_dep, core_dependencies]),
    args: [meson.current_build_dir() / name, '2'], suite: 'samples', timeout: 120)
endforeach
