#include "pipeline/mesh_files.hpp"

#include <fmt/format.h>

#include <daekit/linkage/poses.hpp>
#include <daekit/mapping/load.hpp>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/geometry.hpp"
#include "diagnostics/codes/meshes.hpp"
#include "diagnostics/codes/reading.hpp"
#include "diagnostics/codes/rules.hpp"
#include "diagnostics/findings.hpp"
#include "formats/gltf/gltf_reader.hpp"
#include "formats/obj/obj_reader.hpp"
#include "formats/stl/stl_reader.hpp"
#include "io/file_kinds.hpp"
#include "scene/axes.hpp"
#include "scene/colours.hpp"
#include "semantics/files.hpp"

namespace daekit {
namespace {
namespace fs = std::filesystem;

Origin::Content content_of(const std::optional<Origin>& file) {
  return file ? file->read({Access::found, file->member}) : Origin::Content{};
}

/// None for a mesh without parts.
std::vector<Widget> widgets_of(Mesh mesh, std::vector<std::shared_ptr<const Material>> materials,
                               const Origin& origin) {
  if (mesh.parts.empty()) return {};
  mesh.name = mesh_name(origin);
  return {{mesh_name(origin), std::make_shared<const Mesh>(std::move(mesh)), std::move(materials)}};
}

/// The file at a path in an OBJ or MTL file, or else those that the path may mean.
ImagePlace locate_path(const Origin& origin, const std::string& path, Sought sought) {
  ImagePlace place{origin.find_path(path), {}};
  if (place.named.access != Access::found) place.candidates = search_file(origin, path, sought);
  return place;
}

std::string_view why_unread(const Origin::Place& place, bool is_private) {
  if (is_private) return "is not read, as neither its name nor its content is that of one";
  return place.access == Access::found      ? "cannot be read, or is too large"
         : place.access == Access::missing  ? "does not exist"
         : place.access == Access::disabled ? "is not read, as no other file is"
                                            : "is outside the allowed folders";
}

std::string hint_for_unread(const Origin& origin, const Origin::Place& place, bool is_private) {
  if (is_private) return "Name a material library .mtl, and a buffer .bin.";
  if (place.access == Access::disabled)
    return "Read the model by its path, with ReadOptions::external_files.";
  return place.access == Access::outside
             ? how_to_allow(origin, place)
             : "Put it where the path says, or correct the path. Letter case matters.";
}

std::nullopt_t refuse_as_mesh(const Origin& origin, std::string_view kind, Reporter& reporter) {
  reporter.add(codes::invalid_mesh, Location{origin.name},
               fmt::format("this is {}, and not COLLADA, glTF, STL or OBJ", kind),
               "Export the mesh as COLLADA, glTF, STL or OBJ. For a Git LFS pointer, run 'git lfs pull'.");
  return std::nullopt;
}

}  // namespace

std::string mesh_name(const Origin& origin) {
  const fs::path file = origin.member.empty() ? origin.name : origin.member;
  return origin.member.empty() && !file.has_extension() ? "mesh" : file.stem().string();
}

MeshFiles::MeshFiles(const Origin& origin, const Context& context, const LoadOptions& options,
                     FaultPolicy policy, Reporter& reporter, MeshSetting setting)
    : locator_(origin, context),
      context_(context),
      options_(options),
      policy_(policy),
      reporter_(reporter),
      setting_(setting) {}

std::optional<Origin> MeshFiles::search(const Located& failed, const std::string& url, Sought sought) const {
  return context_.strict ? std::nullopt : locator_.search(failed, url, sought);
}

void MeshFiles::report_substitute(std::string message, const Location& place, Reporter& reporter) const {
  reporter.add(policy_.of_clear_intent == Severity::error ? codes::missing_image : codes::image_substituted,
               place, std::move(message));
}

void MeshFiles::share_images(std::vector<Widget>& widgets) {
  std::map<std::shared_ptr<const Material>, std::shared_ptr<const Material>> replacements;
  for (Widget& widget : widgets) {
    for (std::shared_ptr<const Material>& material : widget.materials) {
      if (!has_texture(*material)) continue;
      std::shared_ptr<const Material>& replacement = replacements[material];
      if (!replacement) {
        Material copy = *material;
        for (const TextureRole& role : texture_roles) {
          if (std::optional<Texture>& texture = copy.*role.texture)
            texture->image = shared_images_.share(texture->image);
        }
        replacement = std::make_shared<const Material>(std::move(copy));
      }
      material = replacement;
    }
  }
}

std::vector<Widget> MeshFiles::posed_widgets(const Linkage& linkage, const Eigen::Matrix3d& turn) {
  const Eigen::Affine3d placement(Eigen::Matrix3d(linkage.meter / setting_.meter * turn));
  const Poses poses = world_poses(linkage);
  const bool is_converted = needs_conversion(linkage.colours, setting_.colours);
  ColourConverter converter(setting_.colours);
  std::vector<Widget> widgets;
  for (const LinkId link : linkage.links()) {
    for (const Widget& widget : linkage.widgets(link))
      widgets.emplace_back(is_converted ? converter.converted(widget) : widget).link_from_mesh =
          placement * poses[link] * widget.link_from_mesh;
  }
  share_images(widgets);
  return widgets;
}

LoadOptions MeshFiles::options_for_meshes() const {
  return {.keep_going = options_.keep_going,
          .from = LoadFrom::scene,
          .max_links = options_.max_links,
          .transparency = options_.transparency,
          .colours = options_.colours};
}

MeshFiles::Content MeshFiles::read_collada(const Origin& origin, Reporter& reporter) {
  const Context nested(context_.nested());
  Diagnostics found;
  ParsedFile file = parse_for_reading(open_text(origin, found), nested, found);
  const std::optional<Linkage> linkage = load_parsed(file, options_for_meshes(), nested, found);
  reporter.append(in_order(std::move(found), file));
  return linkage ? Content(posed_widgets(*linkage, Eigen::Matrix3d::Identity())) : std::nullopt;
}

std::shared_ptr<const Image> MeshFiles::read_map_image(const Origin& library, const Origin& mesh,
                                                       const std::string& path, Reporter& reporter) {
  // Some exporters count from the OBJ file's folder.
  const bool is_from_mesh =
      library.find_path(path).access != Access::found && mesh.find_path(path).access == Access::found;
  const Origin& base = is_from_mesh ? mesh : library;
  const ImagePlace place = locate_path(base, path, Sought::image);
  if (place.is_guess()) {
    report_substitute(describe_substitute(base, path, place.taken().member), {}, reporter);
  } else if (std::optional<ImageFault> fault = fault_of_image(base, path, place)) {
    reporter.add(Severity::warning, *fault->code, Location{}, std::move(fault->message),
                 std::move(fault->hint));
    return nullptr;
  }
  return read_image({origin_at(base, place.taken()), "is not read, as other files are not"}, path, {},
                    reporter);
}

std::optional<MtlFile> MeshFiles::read_library(const Origin& mesh, const std::string& path,
                                               Reporter& reporter) {
  const ImagePlace place = locate_path(mesh, path, Sought::mesh);
  const Access access = place.named.access;
  const std::optional<Origin> file = origin_at(mesh, place.taken());
  auto [bytes, is_private] = content_of(file);
  if (!bytes || access != Access::found) {
    const bool fails = policy_.of_clear_intent == Severity::error && access != Access::disabled;
    const std::string outcome = fails   ? ""
                                : bytes ? "; it is taken from " + quote(mesh.path_to(file->member))
                                        : "; its materials are not used";
    reporter.add(fails ? Severity::error : Severity::warning, codes::missing_material, Location{},
                 fmt::format("the material library {} {}{}", quote(path), why_unread(place.named, is_private),
                             outcome),
                 hint_for_unread(mesh, place.named, is_private));
  }
  if (!bytes) return std::nullopt;
  return MtlFile{file->name, std::move(*bytes),
                 [this, library = *file, &mesh](const std::string& image, Reporter& to) {
                   return read_map_image(library, mesh, image, to);
                 }};
}

MeshFiles::Content MeshFiles::read_obj_or_stl(const Origin& origin, const FileKind& kind,
                                              std::string_view bytes, Reporter& reporter) {
  if (kind.extension() == ".stl") {
    std::optional<Mesh> mesh = read_stl(origin.name, bytes, policy_, context_, reporter);
    return mesh ? Content(widgets_of(std::move(*mesh), {default_material()}, origin)) : std::nullopt;
  }
  const MtlFinder libraries = [&](const std::string& path, Reporter& to) {
    return read_library(origin, path, to);
  };
  std::optional<ObjMesh> obj = read_obj(origin.name, bytes, libraries, policy_, context_, reporter);
  return obj ? Content(widgets_of(std::move(obj->mesh), std::move(obj->materials), origin)) : std::nullopt;
}

std::optional<Scene> MeshFiles::read_gltf_file(const Origin& origin, std::string_view bytes,
                                               const LoadOptions& options, const Context& context,
                                               Reporter& reporter) {
  const FaultPolicy policy = fault_policy(context.strict, options.keep_going);
  std::map<std::string, std::shared_ptr<const std::string>> buffers;  // By member.
  const auto buffer = [&](const std::string& uri) {
    const Origin::Place place = origin.find(uri);
    std::shared_ptr<const std::string>& known = buffers[place.member];
    if (known) return known;
    auto [read, is_private] = origin.read(place);
    if (read) {
      known = std::make_shared<const std::string>(*std::move(read));
    } else {
      reporter.add(policy.of_missing_data, codes::missing_buffer, Location{origin.name},
                   fmt::format("the buffer {} {}", quote(uri), why_unread(place, is_private)),
                   hint_for_unread(origin, place, is_private));
    }
    return known;
  };
  const auto image = [&](const std::string& uri) {
    Reporter own;
    std::shared_ptr<const Image> read = read_map_image(origin, origin, percent_decode(uri), own);
    Diagnostics found;
    append_about(origin.name, found, own.take());
    reporter.append(std::move(found));
    return read;
  };
  return read_gltf(origin.name, bytes, {buffer, image},
                   {options.root, options.geometry, options.max_links, policy}, context, reporter);
}

MeshFiles::Content MeshFiles::read_mesh(const Origin& origin, Reporter& reporter) {
  if (is_one_of(ascii_lower(fs::path(origin.member).extension().string()), ".dae .zae"))
    return read_collada(origin, reporter);
  const auto [bytes, is_private] = content_of(origin);
  if (is_private) {
    const FileKind* named = kind_of_name(origin.member);
    return refuse_as_mesh(origin, named && !named->is_mesh() ? named->description : "some other file",
                          reporter);
  }
  if (!bytes) {
    reporter.add(codes::cannot_read, Location{origin.name}, "the mesh cannot be read, or is too large");
    return std::nullopt;
  }
  const FileKind* kind = kind_of_file(origin.member, *bytes);
  if (!kind && bytes->find("<COLLADA") == std::string::npos && !has_archive_name(origin.member))
    kind = kind_of_name(origin.member);
  if (!kind) return read_collada(origin, reporter);
  if (kind->is_gltf()) {
    const std::optional<Scene> scene =
        read_gltf_file(origin, *bytes, options_for_meshes(), Context(context_.nested()), reporter);
    return scene ? Content(posed_widgets(scene->linkage, turn_between(setting_.up_axis, UpAxis::y)))
                 : std::nullopt;
  }
  if (kind->is_mesh()) return read_obj_or_stl(origin, *kind, *bytes, reporter);
  return refuse_as_mesh(origin, kind->description, reporter);
}

MeshFiles::Content MeshFiles::read_found(const Origin& origin, const std::function<Location()>& place) {
  Reporter own;
  Content content = read_mesh(origin, own);
  Diagnostics found = own.take();
  std::erase_if(found, [](const Diagnostic& finding) {
    return finding.code == "left-out" && finding.severity == Severity::note;
  });
  const bool is_explained = has_errors(found);
  reporter_.append(policy_.of_missing_data == Severity::error ? std::move(found)
                                                              : as_warnings(std::move(found)));
  if (!content && (policy_.of_missing_data != Severity::error || !is_explained)) {
    reporter_.add(policy_.of_missing_data, codes::invalid_mesh, place(),
                  fmt::format("the mesh {} is faulty{}", quote(file_name_in(origin.member)),
                              policy_.of_missing_data == Severity::error ? "" : "; it is left out"));
  }
  return content;
}

const std::vector<Widget>* MeshFiles::mesh(const std::string& url, const std::function<Location()>& place) {
  const auto [entry, is_new] = meshes_.try_emplace(url);
  if (is_new) {
    context_.check_stop();
    Located file = locator_.locate(url);
    if (const std::optional<Origin> other = search(file, url, Sought::mesh)) {
      reporter_.add(
          policy_.of_clear_intent, codes::missing_mesh, place(),
          fmt::format("the mesh {} is not where its path says; it is taken from '{}'",
                      quote(file_name_in(url)), printable(locator_.origin().path_to(other->member))),
          "If that is the wrong file, correct the path.");
      file.origin = other;
    }
    if (file.origin) {
      entry->second = read_found(*file.origin, place);
    } else {
      const Severity severity = file.is_absent ? policy_.of_clear_intent : policy_.of_missing_data;
      reporter_.add(severity, codes::missing_mesh, place(),
                    fmt::format("the mesh {} {}{}", quote(file_name_in(url)), file.problem,
                                severity == Severity::error ? "" : "; it is left out"),
                    file.hint);
    }
  }
  return entry->second ? &*entry->second : nullptr;
}

std::shared_ptr<const Image> MeshFiles::read_image(const Located& file, const std::string& url,
                                                   const Location& place, Reporter& reporter) {
  const auto [entry, is_new] = images_.try_emplace(file.origin ? file.origin->name : url);
  if (!is_new) return entry->second;
  const auto [bytes, is_private] = content_of(file.origin);
  if (!bytes && !is_private) {
    reporter.add(codes::missing_image, place,
                 "the image " + quote(url) + ' ' + (file.origin ? "cannot be read" : file.problem),
                 file.hint);
  } else if (!bytes || !is_image(*bytes)) {
    reporter.add(codes::not_an_image, place, quote(url) + " is not an image");
  } else {
    const std::string name = file_name_in(url);
    entry->second = shared_images_.share(std::make_shared<const Image>(
        Image{fs::path(name).stem().string(), percent_encode(name), {bytes->begin(), bytes->end()}}));
  }
  return entry->second;
}

std::shared_ptr<const Image> MeshFiles::image(const std::string& url, const Location& place) {
  Located file = locator_.locate(url);
  if (const std::optional<Origin> other = search(file, url, Sought::image)) {
    report_substitute(describe_substitute(locator_.origin(), url, other->member), place, reporter_);
    file.origin = other;
  }
  return read_image(file, url, place, reporter_);
}

}  // namespace daekit
