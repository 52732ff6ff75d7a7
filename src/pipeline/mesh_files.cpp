#include "pipeline/mesh_files.hpp"

#include <fmt/format.h>

#include <daekit/linkage/poses.hpp>
#include <daekit/mapping/load.hpp>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/geometry.hpp"
#include "diagnostics/codes/rules.hpp"
#include "diagnostics/findings.hpp"
#include "formats/stl/stl_reader.hpp"
#include "formats/urdf/urdf_engine.hpp"
#include "io/encoding.hpp"
#include "io/file_kinds.hpp"
#include "semantics/files.hpp"

namespace daekit {
namespace {
namespace fs = std::filesystem;

std::optional<std::string> bytes_at(const Origin& origin) {
  std::string bytes;
  return origin.read({Access::found, origin.member}, bytes) ? std::optional(std::move(bytes)) : std::nullopt;
}

std::string text_of_bytes(std::string_view bytes) {
  Decoded decoded = decode_xml(bytes);
  return decoded.converted ? std::move(*decoded.converted) : std::string(decoded.unchanged);
}

std::optional<Origin> origin_at(const Origin& origin, const Origin::Place& place) {
  return place.access == Access::found ? std::optional(origin.at(place)) : std::nullopt;
}

Widget widget_of(Mesh mesh, const Origin& origin) {
  mesh.name = fs::path(origin.member).stem().string();
  const std::size_t parts = mesh.parts.size();
  std::string name = mesh.name;
  return {std::move(name), std::make_shared<const Mesh>(std::move(mesh)), {parts, default_material()}};
}

}  // namespace

MeshFiles::MeshFiles(const Origin& origin, const Context& context, const LoadOptions& options,
                     Severity of_missing, Reporter& reporter, double meter)
    : origin_(origin),
      context_(context),
      options_(options),
      of_missing_(of_missing),
      reporter_(reporter),
      meter_(meter),
      packages_(origin.folder, context) {
  if (!context.nearby_folders || origin.folder.empty()) return;
  std::error_code error;
  const fs::path meshes = fs::canonical(origin.folder, error).parent_path() / "meshes";
  if (!fs::is_symlink(meshes, error)) origin_.surroundings = origin_in(origin.folder, meshes).surroundings;
}

Origin MeshFiles::origin_in(const fs::path& folder, const fs::path& also_allowed) const {
  ReadOptions options = context_;
  options.search_paths.push_back(also_allowed);
  return {.folder = folder,
          .external_files = true,
          .max_bytes = origin_.max_bytes,
          .attachments = std::make_shared<Attachments>(),
          .surroundings = std::make_shared<Surroundings>(folder, options),
          .files_read = origin_.files_read};
}

MeshFiles::Located MeshFiles::locate_in_package(std::string_view path) {
  path.remove_prefix(std::min(path.find_first_not_of('/'), path.size()));
  const std::string name(path.substr(0, path.find('/')));
  std::string rest(path.substr(name.size()));
  rest.erase(0, rest.find_first_not_of('/'));
  if (leads_up(fs::path(percent_decode(rest)).lexically_normal())) return {{}, "leads out of its package"};
  const std::vector<Packages::Found>& packages = packages_.find(name);
  for (const auto& [folder, is_trusted] : packages) {
    const Origin package = origin_in(folder, folder);
    const Origin::Place place = package.find(rest);
    // An install space may hold only links into the sources.
    const fs::path file = place.access == Access::found ? folder / place.member
                          : is_trusted                  ? place.refused
                                                        : fs::path();
    const Origin beside = origin_in(file.parent_path(), folder);
    if (const auto found =
            file.empty() ? std::nullopt : origin_at(beside, beside.find_path(file.filename().string())))
      return {found};
  }
  // The package may have been copied beside the file, or into a search path, with or without its own folder.
  for (const std::string& relative : {fmt::format("{}/{}", name, rest), rest, "../" + rest}) {
    if (auto found = origin_at(origin_, origin_.find(relative))) return {found};
  }
  for (const fs::path& folder : context_.external_files ? context_.search_paths : std::vector<fs::path>()) {
    const Origin searched = origin_in(folder, folder);
    if (auto found = origin_at(searched, searched.find(rest))) return {found};
  }
  if (!packages.empty())
    return {{},
            fmt::format("is not in the package at '{}'", printable(packages.front().folder.string())),
            "Put it there, or correct its name. Letter case matters.",
            true};
  return {{}, fmt::format("is in the package {}, which is not found", quote(name))};
}

MeshFiles::Located MeshFiles::locate_file(const std::string& url) {
  if (!context_.external_files && !origin_.supplied && !origin_.archive)
    return {{},
            "is not read, as other files are not",
            "Set ReadOptions::external_files, or leave out the geometry."};
  for (const std::string_view scheme : {"package://", "model://"}) {
    if (url.starts_with(scheme)) return locate_in_package(std::string_view(url).substr(scheme.size()));
  }
  const Origin::Place place = origin_.find(url);
  if (place.access == Access::disabled) return {{}, "cannot be found from a file that lies in no folder"};
  if (place.access == Access::outside) {
    std::error_code error;
    return {.problem = "is outside the allowed folders",
            .hint = how_to_allow(origin_, place),
            .is_stale = context_.nearby_folders && !fs::exists(place.refused, error)};
  }
  return {origin_at(origin_, place), "does not exist",
          "Put it where the path says, or correct the path. Letter case matters.",
          place.access == Access::missing};
}

std::optional<Origin> MeshFiles::search(const Located& failed, const std::string& url, Sought sought) const {
  if (options_.strict || (!failed.is_absent && !failed.is_stale)) return std::nullopt;
  const std::vector<std::string> found = search_file(origin_, url, sought);
  return found.size() == 1 ? origin_at(origin_, {Access::found, found.front()}) : std::nullopt;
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

/// ROS applies the unit, and ignores the up axis.
MeshFiles::Content MeshFiles::read_collada(const Origin& origin, std::string& problem) {
  const Context nested(context_.nested());
  Reading reading(origin, nested);
  const LoadOptions options{.strict = options_.strict,
                            .keep_going = options_.keep_going,
                            .from = LoadFrom::scene,
                            .max_links = options_.max_links,
                            .monitor = nested.monitor,
                            .transparency = options_.transparency};
  const std::optional<Document> document = reading.parse() ? reading.bind() : std::nullopt;
  const std::optional<Linkage> linkage =
      document ? reading.load(load_linkage, *document, options) : std::nullopt;
  Diagnostics found = reading.take();
  std::erase_if(found, [](const Diagnostic& finding) { return finding.code == "left-out"; });
  reporter_.append(of_missing_ == Severity::error ? std::move(found) : as_warnings(std::move(found)));
  problem = "cannot be loaded";
  if (!linkage) return std::nullopt;
  const Poses poses = world_poses(*linkage);
  std::vector<Widget> widgets;
  for (const LinkId link : linkage->links()) {
    for (const Widget& widget : linkage->widgets(link))
      widgets.emplace_back(widget).link_from_mesh =
          Eigen::Scaling(linkage->meter / meter_) * poses[link] * widget.link_from_mesh;
  }
  share_images(widgets);
  return widgets;
}

MeshFiles::Content MeshFiles::read_obj(const Origin& origin, std::string_view bytes, std::string& problem) {
  problem = "is an OBJ file, which only a build with -Durdf=enabled reads";
  if (!urdf_engine()) return std::nullopt;
  const MtlSupplier libraries = [&](const std::string& name) -> std::optional<std::string> {
    const std::optional<Origin> file = origin_at(origin, origin.find_path(name));
    if (const auto library = file ? bytes_at(*file) : std::nullopt) return text_of_bytes(*library);
    reporter_.add(Severity::warning, codes::missing_mesh, Location{origin.name},
                  "the material library " + quote(name) + " is not found, so its colours are not used",
                  "Put it beside the mesh.");
    return std::nullopt;
  };
  ObjModel model = urdf_engine()->parse_obj(text_of_bytes(bytes), libraries);
  problem = "is no sound OBJ file: " + printable(model.problem.empty() ? "it has no faces" : model.problem);
  if (model.mesh.parts.empty()) return std::nullopt;
  Widget widget = widget_of(std::move(model.mesh), origin);
  for (std::size_t part = 0; part < model.materials.size(); ++part) {
    std::optional<ObjMaterial>& given = model.materials[part];
    if (!given) continue;
    if (const std::string& url = given->texture_file; !url.empty() && !widget.mesh->texcoords.empty()) {
      ImagePlace place{origin.find_path(url), {}};
      if (place.named.access != Access::found) place.candidates = search_file(origin, url, Sought::image);
      if (auto image =
              read_image({origin_at(origin, place.taken()), "is not found"}, url, Location{origin.name}))
        given->material.diffuse_texture = Texture{std::move(image)};
    }
    widget.materials[part] = std::make_shared<const Material>(std::move(given->material));
  }
  return std::vector{std::move(widget)};
}

MeshFiles::Content MeshFiles::read_mesh(const Origin& origin, std::string& problem) {
  const FileKind* named = kind_of_name(origin.member);
  if (!named && is_one_of(ascii_lower(fs::path(origin.member).extension().string()), ".dae .zae"))
    return read_collada(origin, problem);
  const std::optional<std::string> bytes = bytes_at(origin);
  problem = "cannot be read, or is too large";
  if (!bytes) return std::nullopt;
  const FileKind* kind = kind_of_content(*bytes);
  if (!kind || kind->is_image()) kind = named;  // A binary STL may start with anything.
  if (!kind) return read_collada(origin, problem);
  if (kind->extension() == ".obj") return read_obj(origin, *bytes, problem);
  problem = fmt::format("is {}, and not COLLADA, STL or OBJ", kind->description);
  if (kind->extension() != ".stl") return std::nullopt;
  std::optional<Mesh> mesh = read_stl(*bytes, problem);
  problem.insert(0, "is no sound STL file: ");
  return mesh ? Content(std::vector{widget_of(std::move(*mesh), origin)}) : std::nullopt;
}

const std::vector<Widget>* MeshFiles::mesh(const std::string& url, const std::function<Location()>& place) {
  const auto [entry, is_new] = meshes_.try_emplace(url);
  if (is_new) {
    context_.check_stop();
    Located file = locate_file(url);
    if (const std::optional<Origin> other = search(file, url, Sought::mesh)) {
      reporter_.add(Severity::warning, codes::missing_mesh, place(),
                    fmt::format("the mesh {} is not where its path says; it is taken from '{}'",
                                quote(file_name_in(url)), printable(origin_.path_to(other->member))),
                    "If that is the wrong file, correct the path.");
      file.origin = other;
    }
    if (file.origin) {
      file.hint = "Export it again as COLLADA, STL or OBJ, or go on without it: --keep-going.";
      entry->second = read_mesh(*file.origin, file.problem);
    }
    if (!entry->second) {
      const Severity severity =
          !file.origin && file.is_absent && !options_.strict ? Severity::warning : of_missing_;
      reporter_.add(severity, codes::missing_mesh, place(),
                    fmt::format("the mesh {} {}{}", quote(file_name_in(url)), file.problem,
                                severity == Severity::error ? "" : "; it is left out"),
                    file.hint);
    }
  }
  return entry->second ? &*entry->second : nullptr;
}

std::shared_ptr<const Image> MeshFiles::read_image(const Located& file, const std::string& url,
                                                   const Location& place) {
  const auto [entry, is_new] = images_.try_emplace(file.origin ? file.origin->name : url);
  if (!is_new) return entry->second;
  const std::optional<std::string> bytes = file.origin ? bytes_at(*file.origin) : std::nullopt;
  if (!bytes) {
    reporter_.add(codes::missing_image, place,
                  "the image " + quote(url) + ' ' + (file.origin ? "cannot be read" : file.problem),
                  file.hint);
  } else if (!is_image(*bytes)) {
    reporter_.add(codes::not_an_image, place, quote(url) + " is not an image");
  } else {
    const std::string name = file_name_in(url);
    entry->second = shared_images_.share(std::make_shared<const Image>(
        Image{fs::path(name).stem().string(), percent_encode(name), {bytes->begin(), bytes->end()}}));
  }
  return entry->second;
}

std::shared_ptr<const Image> MeshFiles::image(const std::string& url, const Location& place) {
  Located file = locate_file(url);
  if (const std::optional<Origin> other = search(file, url, Sought::image)) {
    reporter_.add(codes::image_substituted, place, describe_substitute(origin_, url, other->member));
    file.origin = other;
  }
  return read_image(file, url, place);
}

}  // namespace daekit
