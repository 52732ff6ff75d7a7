#include <fmt/core.h>

#include <array>

#include "support/text.hpp"
#include "versions/originals.hpp"
#include "versions/rules.hpp"
#include "xml/build.hpp"

namespace daekit::versions {
namespace {

constexpr std::array<std::string_view, 6> cube_faces{"POSITIVE_X", "NEGATIVE_X", "POSITIVE_Y",
                                                     "NEGATIVE_Y", "POSITIVE_Z", "NEGATIVE_Z"};

std::string_view format_of_hex(std::string_view hex) {
  const std::string start = ascii_lower(trim(hex).substr(0, 4));
  if (start == "8950") return "PNG";
  if (start == "ffd8") return "JPEG";
  if (start == "4444") return "DDS";
  return start == "424d" ? "BMP" : "";
}

/// One image that fills one part of a surface.
struct Layer {
  std::string_view image;
  std::uint64_t mip = 0;
  std::uint64_t slice = 0;
  std::string_view face = cube_faces[0];
};

std::vector<Layer> layers_of(const Element& surface) {
  std::vector<Layer> layers;
  for (const Element& init : surface.children()) {
    if (init.is("init_from") && !trim(init.text()).empty()) {
      layers.push_back({trim(init.text()), whole_attribute(init, "mip", 0), whole_attribute(init, "slice", 0),
                        init.find_attribute("face").value_or(cube_faces[0])});
    } else if (is_one_of(init.name(), {"init_planar", "init_volume", "init_cube"})) {
      for (const Element& part : init.children()) {
        layers.push_back({trim(part.attribute("ref")), 0, 0, cube_faces[layers.size() % cube_faces.size()]});
      }
    }
  }
  return layers;
}

/// The names of the children that only an image with `<create_2d>` or its kin can hold.
std::string hints_of(const Element& surface) {
  std::string names;
  for (const Element& child : surface.children()) {
    const bool hint = is_one_of(child.name(), {"format", "format_hint", "size", "viewport_ratio",
                                               "mip_levels", "mipmap_generate", "extra"});
    if (hint && names.find(fmt::format("<{}>", child.name())) == std::string::npos) {
      names += fmt::format("{}<{}>", names.empty() ? "" : ", ", child.name());
    }
  }
  return names;
}

void add_size(const Element& surface, Element& create) {
  std::vector<std::string_view> size = split_words(repair::child_text(surface, "size"));
  std::vector<std::string_view> ratio = split_words(repair::child_text(surface, "viewport_ratio"));
  const bool relative = create.is("create_2d") && size.empty();
  size.resize(3, "0");
  ratio.resize(2, "1");
  Element& element = create.add_child(relative                 ? "size_ratio"
                                      : create.is("create_2d") ? "size_exact"
                                                               : "size");
  element.set_attribute("width", relative ? ratio[0] : size[0]);
  if (!create.is("create_cube")) element.set_attribute("height", relative ? ratio[1] : size[1]);
  if (create.is("create_3d")) element.set_attribute("depth", size[2]);
}

void add_surface_size(const Element& create, Element& surface) {
  const Element& size = *create.first_child();
  const std::string_view width = size.attribute("width");
  const std::string_view height = size.find_attribute("height").value_or(width);
  if (size.is("size_ratio")) {
    xml::add(surface, "viewport_ratio", {}, fmt::format("{} {}", width, height));
  } else {
    xml::add(surface, "size", {},
             fmt::format("{} {} {}", width, height, size.find_attribute("depth").value_or("1")));
  }
}

/// False if the format's hint has a part that 1.5 lacks.
bool add_format(const Element& surface, Element& create) {
  const Element* old = surface.child("format_hint");
  const std::string_view exact = repair::child_text(surface, "format");
  if (!old && exact.empty()) return true;
  const std::string_view channels = old ? repair::child_text(*old, "channels") : "RGBA";
  Element& format = create.add_child("format");
  Element& hint = format.add_child("hint");
  hint.set_attribute("channels", channels == "XYZ" ? "RGB" : channels == "XYZW" ? "RGBA" : channels);
  hint.set_attribute("range", old ? repair::child_text(*old, "range") : "UNORM");
  if (!exact.empty()) format.add_child("exact").set_text(exact);
  if (!old) return true;
  if (old->child("precision")) hint.set_attribute("precision", repair::child_text(*old, "precision"));
  bool whole = !old->child("extra");
  for (const Element& option : old->children("option")) {
    const bool gamma = trim(option.text()) == "SRGB_GAMMA";
    if (gamma) hint.set_attribute("space", "sRGB");
    whole = whole && gamma;
  }
  return whole;
}

/// False if the hint has a colour space that 1.4 lacks.
bool add_surface_format(const Element& create, Element& surface) {
  const Element* format = create.child("format");
  const Element* hint = format ? format->child("hint") : nullptr;
  if (!hint) return true;
  if (const Element* exact = format->child("exact")) xml::add(surface, "format", {}, exact->text());
  Element& old = surface.add_child("format_hint");
  for (const std::string_view name : {"channels", "range", "precision"}) {
    if (const auto value = hint->find_attribute(name); value && value != "DEFAULT")
      xml::add(old, name, {}, *value);
  }
  const bool gamma = hint->attribute("space") == "sRGB";
  if (gamma) xml::add(old, "option", {}, "SRGB_GAMMA");
  return gamma || !hint->find_attribute("space");
}

/// The `<ref>` of the image with this id; null if it has none, as when its bytes are embedded.
const Element* file_of(std::string_view id, Upgrade& upgrade) {
  const Element* image = upgrade.find(id, "image");
  const Element* init = image ? image->child("init_from") : nullptr;
  return init ? init->child("ref") : nullptr;
}

SurfaceImage create_image(Element& surface, std::string_view name, const std::vector<Layer>& layers,
                          Upgrade& upgrade) {
  const std::string_view type = surface.attribute("type");
  Element& image = upgrade.add_to_library("image", name, surface);
  if (upgrade.originals) upgrade.originals->note_made(image, surface);
  if (surface.child("init_as_target")) image.add_child("renderable").set_attribute("share", "false");
  Element& create = image.add_child(type == "CUBE" ? "create_cube"
                                    : type == "3D" ? "create_3d"
                                                   : "create_2d");
  add_size(surface, create);
  if (type == "RECT") {
    create.add_child("unnormalized");
  } else {
    Element& mips = create.add_child("mips");
    mips.set_attribute("levels", repair::child_text(surface, "mip_levels").empty()
                                     ? "0"
                                     : repair::child_text(surface, "mip_levels"));
    mips.set_attribute(
        "auto_generate",
        is_one_of(repair::child_text(surface, "mipmap_generate"), {"true", "1"}) ? "true" : "false");
  }
  const bool whole_format = add_format(surface, create);
  for (const Layer& layer : layers) {
    Element& init = create.add_child("init_from");
    init.set_attribute("mip_index", std::to_string(layer.mip));
    if (type == "CUBE") init.set_attribute("face", layer.face);
    if (type == "3D") init.set_attribute("depth", std::to_string(layer.slice));
    init.add_child("ref").set_text(file_of(layer.image, upgrade)->text());
  }
  for (Element& extra : surface.children("extra")) image.insert(extra);

  SurfaceImage made{image.attribute("id"), whole_format ? "" : "all the options of a <format_hint>"};
  if (!create.is("create_2d") && !surface.child("size"))
    made.lost = "a cube or a volume without a size, so its size is 0";
  return made;
}

/// False for a layer that is embedded, or is one of an array.
bool add_surface_layer(const Element& init, Element& surface, Downgrade& downgrade) {
  const std::string_view file = repair::child_text(init, "ref");
  if (file.empty() || whole_attribute(init, "array_index", 0) != 0 || !downgrade.has_room_for(init))
    return false;
  std::string_view& id = downgrade.images[file];
  if (id.empty()) {
    Element& image = downgrade.add_to_library("image", file_name_in(file), init);
    xml::add(image, "init_from", {}, file);
    id = image.attribute("id");
  }
  Element& layer = xml::add(surface, "init_from", {{"mip", init.attribute("mip_index")}}, id);
  if (const auto face = init.find_attribute("face")) layer.set_attribute("face", *face);
  if (const auto depth = init.find_attribute("depth")) layer.set_attribute("slice", *depth);
  return true;
}

bool create_surface(Element& surface, const Element& image, const Element& create, Downgrade& downgrade) {
  const Element* renderable = image.child("renderable");
  if (!create.first_child() || create.child("array") || image.child("asset") ||
      (renderable && renderable->attribute("share") == "true"))
    return false;
  if (!create.is("create_2d")) surface.set_attribute("type", create.is("create_cube") ? "CUBE" : "3D");
  if (create.child("unnormalized")) surface.set_attribute("type", "RECT");
  if (renderable) surface.add_child("init_as_target");
  for (const Element& init : create.children("init_from")) {
    if (!add_surface_layer(init, surface, downgrade)) return false;
  }
  if (!add_surface_format(create, surface)) return false;
  add_surface_size(create, surface);
  if (const Element* mips = create.child("mips")) {
    xml::add(surface, "mip_levels", {}, mips->attribute("levels"));
    xml::add(surface, "mipmap_generate", {}, mips->attribute("auto_generate"));
  }
  for (const Element& extra : image.children("extra")) {
    if (!downgrade.has_room_for(extra)) return false;
    surface.insert(surface.tree().copy(extra));
  }
  return true;
}

}  // namespace

void upgrade_image(Element& image, Upgrade& upgrade) {
  if (!has_parent(image, "library_images")) upgrade.shelve(image);
  if (Element* data = image.child("data")) {
    Element& init = image.add_child("init_from", data);
    data->rename("hex");
    data->set_attribute("format", image.find_attribute("format").value_or(format_of_hex(data->text())));
    init.insert(*data);
    image.remove_attribute("format");
  } else if (Element* init = image.child("init_from"); init && !init->first_child()) {
    init->add_child("ref").set_text(trim(init->text()));
    init->set_text("");
  }
  if (whole_attribute(image, "depth", 1) == 1) image.remove_attribute("depth");
  std::string hints;
  for (const std::string_view name : {"format", "width", "height", "depth"}) {
    if (const auto value = image.find_attribute(name)) hints += fmt::format(" {}={}", name, quote(*value));
    image.remove_attribute(name);
  }
  if (!hints.empty()) upgrade.report(image, "an image's" + hints + ", which its file tells", Severity::note);
}

void downgrade_image(Element& image, Downgrade& downgrade) {
  Element* init = image.child("init_from");
  if (!init) return;
  drop_default(*init, "mips_generate", "true");
  if (Element* file = init->child("ref")) {
    init->set_text(file->text());
    file->detach();
  } else if (Element* data = init->child("hex"); data && init->attributes().empty()) {
    if (!data->attribute("format").empty()) image.set_attribute("format", data->attribute("format"));
    data->remove_attribute("format");
    data->rename("data");
    image.insert(*data, init);
    init->detach();
  }
  if (const auto id = image.find_attribute("id")) downgrade.images.emplace(trim(init->text()), *id);
}

SurfaceImage image_for_surface(Element& surface, std::string_view name, Upgrade& upgrade) {
  const std::vector<Layer> layers = layers_of(surface);
  const std::string hints = hints_of(surface);
  SurfaceImage image;
  if (layers.empty()) {
    // Without any content, it is a place for a material to put an image.
    if (surface.child("init_as_target") || surface.child("size") || surface.child("viewport_ratio")) {
      image = create_image(surface, name, layers, upgrade);
    } else if (!hints.empty()) {
      image.lost = fmt::format("the {} of a <surface> without an image", hints);
    }
  } else if (layers.size() == 1) {
    image = {layers.front().image,
             hints.empty() ? "" : fmt::format("the {} of a <surface> that a file fills", hints)};
    const Element* cube = surface.child("init_cube");
    if (const Element* primary = cube ? cube->child("primary") : nullptr; primary && primary->first_child()) {
      image = {image.id, "the order of the faces in a cube's image", Severity::warning};
    }
  } else if ((is_one_of(surface.attribute("type"), {"CUBE", "3D"}) || surface.child("size")) &&
             std::all_of(layers.begin(), layers.end(), [&](const Layer& layer) {
               const Element* file = file_of(layer.image, upgrade);
               return file && upgrade.may_repeat(*file);
             })) {
    image = create_image(surface, name, layers, upgrade);
  } else {
    const auto base = std::min_element(layers.begin(), layers.end(),
                                       [](const Layer& a, const Layer& b) { return a.mip < b.mip; });
    image = {base->image, "this <surface> of several images, so its first level stands in",
             Severity::warning};
  }
  if (surface.child("generator")) image = {image.id, "the <generator> of a <surface>", Severity::warning};
  return image;
}

bool surface_for_image(Element& surface, Element& image, Downgrade& downgrade) {
  if (const Element* create = creation_of(image)) {
    if (!create_surface(surface, image, *create, downgrade)) return false;
    downgrade.spent.push_back(&image);
  } else if (const std::string_view type = surface.attribute("type"); is_one_of(type, {"CUBE", "3D"})) {
    xml::add(surface.add_child(type == "CUBE" ? "init_cube" : "init_volume"), "all",
             {{"ref", image.attribute("id")}});
  } else {
    xml::add(surface, "init_from", {}, image.attribute("id"));
  }
  return true;
}

Element* creation_of(Element& image) {
  for (Element& child : image.children()) {
    if (child.name().starts_with("create_")) return &child;
  }
  return nullptr;
}

}  // namespace daekit::versions
