embed = [python, files('embed.py')]
script_text = custom_target(input: ['library.lua', 'atlas.lua'], output: 'lua_sources.cpp',
  command: [embed, 'script', '@OUTPUT@', '@INPUT@'])
script_layers += static_library('daekit-sandbox', files('conversion.cpp', 'key_order.cpp', 'pattern_cost.cpp', 'sandbox.cpp', 'script_file.cpp'),
  script_text, collada_headers, kwargs: layer_options + {'dependencies': [private_deps, lua_dep]})
