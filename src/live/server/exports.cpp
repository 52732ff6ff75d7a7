#include "live/server/exports.hpp"

#include <daekit/pipeline/convert.hpp>

#include "formats/html/packing.hpp"
#include "io/archive.hpp"

namespace daekit::live {
namespace {

Result<OutputFile> as_one_file(const Linkage& linkage, const std::filesystem::path& name,
                               const ConvertOptions& options = {}) {
  Result<OutputFiles> files = write_linkage_to_memory(linkage, name, options);
  if (!files) return {std::nullopt, files.diagnostics()};
  if (files->size() == 1) return {std::move(files->front()), files.diagnostics()};
  std::vector<ArchiveMember> members;
  for (const OutputFile& file : *files) members.push_back({file.path, file.bytes});
  return {OutputFile{name.string() + ".zip", pack_zip(members)}, files.diagnostics()};
}

}  // namespace

Result<OutputFile> live_page(Portrait portrait, const std::string& title) {
  Linkage& linkage = portrait.linkage;
  linkage.behaviours = nullptr;
  for (const LinkId link : linkage.links()) linkage[link].behaviours = nullptr;
  Result<OutputFile> page = as_one_file(linkage, title + ".html");
  if (!page) return page;
  const Snapshot& snapshot = *portrait.snapshot;
  lods::Json live{
      {"world", snapshot.world}, {"revision", snapshot.revision}, {"objects", lods::Json::array()}};
  for (const LinkId link : PackingOrder(linkage).links) {
    const ObjectId id = portrait.ids[link.index];
    live["objects"].push_back({{"oid", id}, {"interfaces", snapshot.objects.at(id)}});
  }
  if (snapshot.form) live["form"] = to_json(*snapshot.form);
  const auto insert_after = [&](std::string_view mark, const std::string& text) {
    page->bytes.insert(page->bytes.find(mark) + mark.size(), text);
  };
  insert_after("connect-src", " 'self'");
  insert_after("</title>\n",
               R"(<script type="application/json" id="live">)" + lods::to_text(live) + "</script>\n");
  return page;
}

Result<OutputFile> mesh_file(const Portrait& portrait, ObjectId object) {
  const auto found = std::find(portrait.ids.begin(), portrait.ids.end(), object);
  if (found == portrait.ids.end()) throw std::out_of_range("there is no such object");
  const LinkId link{static_cast<std::uint32_t>(found - portrait.ids.begin())};
  Linkage lone;
  lone.meter = portrait.linkage.meter;
  lone.up_axis = portrait.linkage.up_axis;
  const LinkId holder = lone.add_link({.name = portrait.linkage.name(link)});
  for (const Widget& widget : portrait.linkage.widgets(link)) lone.add_widget(holder, widget);
  return as_one_file(lone, std::to_string(object) + ".glb", {.up = OutputUp::keep});
}

Result<OutputFile> download_file(const Portrait& portrait, const std::filesystem::path& name) {
  const RecipeForm* form = portrait.snapshot->form.get();
  if (!form || !form->entity) return as_one_file(portrait.linkage, name);
  if (name.extension() == ".xml") return {OutputFile{name.string(), render_atlas_xml(*form->entity)}, {}};
  if (name.extension() != ".json") refuse("an entity that is no linkage comes as xml or json");
  return {OutputFile{name.string(), render_entity_json({form->entity, {}})}, {}};
}

}  // namespace daekit::live
