core_sources += files('camera.c', 'caster.c', 'image.c', 'index.c', 'light.c', 'objects.c',
  'options.c', 'pool.c', 'receiver.c', 'scene.c', 'sun.c')
