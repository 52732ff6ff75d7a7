objects_text = custom_target(input: 'objects.lua', output: 'objects_text.cpp',
  command: [embed, 'live', '@OUTPUT@', '@INPUT@'])
live_sources = files(
  'events.cpp', 'files.cpp', 'graft.cpp', 'languages.cpp', 'lookup.cpp', 'mechanisms.cpp', 'motion.cpp', 'objects.cpp',
  'play.cpp', 'questions.cpp', 'recording.cpp', 'scripts.cpp', 'timers.cpp', 'world.cpp',
  'server/exports.cpp', 'server/file_watch.cpp', 'server/model.cpp', 'server/routes.cpp', 'server/serve.cpp',
  'server/session.cpp', 'server/snapshot.cpp')
script_layers += static_library('daekit-live', live_sources, objects_text, collada_headers, kwargs: layer_options)

http_engine = static_library('daekit-http-engine', http_dep.found() ? 'server/microhttpd_engine.cpp' : 'server/no_http.cpp',
  kwargs: layer_options + {'dependencies': [threads_dep, http_dep]})
script_layers += http_engine
if http_dep.found()
  engines += {'http': [http_engine, [threads_dep, http_dep]]}
endif
