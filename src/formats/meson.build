subdir('html')

formats_sources = files(
  'baking.cpp', 'losses.cpp', 'output.cpp', 'pixels.cpp', 'shaders_json.cpp', 'side_names.cpp', 'textures.cpp',
  'wording.cpp', 'writers.cpp', 'gltf/glb.cpp', 'gltf/glb_animations.cpp', 'gltf/glb_assets.cpp',
  'gltf/glb_deformers.cpp', 'gltf/glb_file.cpp', 'gltf/glb_materials.cpp', 'gltf/glb_optics.cpp', 'gltf/glb_rig.cpp',
  'gltf/glb_tracks.cpp', 'html/html.cpp', 'html/packing.cpp', 'html/sliders.cpp',
  'obj/mtl.cpp', 'obj/obj.cpp', 'stl/stl.cpp', 'sweep/sweep_csv.cpp', 'sweep/sweep_svg.cpp',
  'tree/dot.cpp', 'tree/scene_json.cpp', 'tree/tree_json.cpp', 'tree/tree_text.cpp', 'urdf/urdf.cpp',
  'urdf/urdf_body.cpp', 'mjcf/mjcf.cpp', 'mjcf/mjcf_geoms.cpp', 'mjcf/mjcf_joints.cpp', 'mjcf/mjcf_linkage.cpp',
  'mjcf/mjcf_servos.cpp', 'robots/burdens.cpp', 'robots/masses.cpp', 'stl/stl_reader.cpp', 'sweep/points.cpp',
  'tree/physics_json.cpp', 'vertex_cache.cpp')
if reads_urdf
  formats_sources += files('urdf/urdf_fittings.cpp', 'urdf/urdf_parse.cpp', 'urdf/urdf_reader.cpp')
  urdf_engine = static_library('daekit-urdf-engine', files('obj/obj_parser.cpp', 'urdf/urdf_engine.cpp'),
    kwargs: layer_options)
  engines += {'urdf': [urdf_engine, urdf_deps]}
  layers += urdf_engine
else
  formats_sources += files('urdf/no_urdf.cpp')
  layers += static_library('daekit-urdf-engine', 'urdf/no_engine.cpp', kwargs: layer_options)
endif
layers += static_library('daekit-formats', formats_sources, viewer_page, cpp_pch: '../pch/eigen.hpp',
  kwargs: layer_options)
