subdir('viewer')

formats_sources = files(
  'baking.cpp',
  'dot.cpp',
  'glb.cpp',
  'glb_assets.cpp',
  'html.cpp',
  'json_writer.cpp',
  'losses.cpp',
  'obj.cpp',
  'output.cpp',
  'stl.cpp',
  'sweep_csv.cpp',
  'sweep_svg.cpp',
  'textures.cpp',
  'tree_json.cpp',
  'tree_text.cpp',
  'urdf.cpp',
  'urdf_body.cpp',
  'urdf_chain.cpp',
  'viewer/packing.cpp',
  'wording.cpp',
)
formats_uses = [linkage_dep, diagnostics_dep, fmt_dep, meshoptimizer_dep, stb_dep, tinygltf_dep]
formats_layer = static_library('daekit-formats', formats_sources, viewer_page, dependencies: formats_uses,
  cpp_pch: '../pch/eigen.hpp')
formats_dep = declare_dependency(link_with: formats_layer, dependencies: formats_uses)
