core_sources += files('blocks.c', 'cluster.c', 'emissive.c', 'light_at.c', 'outside.c', 'probe.c',
  'query.c', 'reaching.c', 'sensors.c', 'sight.c', 'vertices.c')
kernel_sources += files('../kernels/query/points.c', '../kernels/query/vertices.c')
