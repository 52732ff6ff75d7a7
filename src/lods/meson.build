vocabulary_text = custom_target(input: scene_vocabulary, output: 'vocabulary_text.cpp',
  command: [embed, 'lods', '@OUTPUT@', '@INPUT@'])
script_layers += static_library('daekit-lods',
  files('checking.cpp', 'description.cpp', 'json.cpp', 'types.cpp', 'vocabulary.cpp'), vocabulary_text,
  collada_headers, script_bindings['lods'][0], kwargs: layer_options)
