#include "live/server/snapshot.hpp"

#include "formats/common/wording.hpp"
#include "lods/vocabulary.hpp"
#include "support/string_stream.hpp"
#include "support/text.hpp"

namespace daekit::live {
namespace {

using lods::Json;

/// Calls `visit(key, before, after)` for each key of either map. What one lacks is null.
template <class Map, class Visit>
void side_by_side(const Map& before, const Map& after, Visit visit) {
  static const Json absent;
  for (const auto& [key, value] : before) {
    if (!after.contains(key)) visit(key, value, absent);
  }
  for (const auto& [key, value] : after) {
    const auto earlier = before.find(key);
    visit(key, earlier == before.end() ? absent : earlier->second, value);
  }
}

const Json::object_t& members_of(const Json& json) {
  static const Json::object_t none;
  return json.is_object() ? json.get_ref<const Json::object_t&>() : none;
}

/// The data of an `update` event; empty if nothing has changed.
std::string update_between(const lods::Objects& before, const Snapshot& now, const Selection& selection) {
  StringStream text;
  JsonWriter json(text);
  json.object().field("time", now.time).key("objects").array();
  bool has_changed = false;
  side_by_side(before, now.objects, [&](ObjectId id, const Json& earlier, const Json& later) {
    const Json patch = selection.patch(earlier, later);
    if (patch.empty()) return;
    lods::write_object(json, id, later.is_null() ? later : patch);
    has_changed = true;
  });
  json.end().end();
  return has_changed ? std::move(text).str() : "";
}

}  // namespace

Selection::Selection(const std::vector<std::string>& lists) : takes_all_(lists.empty()) {
  const Vocabulary::Model& model = lods::scene_model();
  const auto add = [&](std::string_view wanted) {
    const std::vector<std::string_view> names = split(trim(wanted), '.');
    const auto named = model.interfaces.find(names.front());
    if (named == model.interfaces.end()) refuse("the vocabulary has no interface " + quote(names.front()));
    bool is_known = names.size() == 1;
    for (const auto& entry : model.interfaces) {
      const std::vector<const lods::Interface*> lineage = model.lineage(entry.first);
      if (std::find(lineage.begin(), lineage.end(), &named->second) == lineage.end()) continue;
      for (const lods::Interface* interface : lineage) {
        for (const auto& [meaning, property] : interface->properties) {
          if (names.size() > 1 && (names.size() > 2 || names[1] != meaning)) continue;
          properties_[entry.first].insert(meaning);
          is_known = true;
        }
      }
    }
    if (!is_known) refuse("the vocabulary has no property " + quote(trim(wanted)));
  };
  for (const std::string& list : lists) std::ranges::for_each(split(list, ','), add);
}

Json Selection::patch(const Json& before, const Json& after) const {
  Json changes = Json::object();
  side_by_side(members_of(before), members_of(after),
               [&](const std::string& name, const Json& earlier, const Json& later) {
                 const auto chosen = properties_.find(name);
                 if (!takes_all_ && chosen == properties_.end()) return;
                 if (earlier.is_null() != later.is_null())
                   changes[name] = later.is_null() ? Json() : Json::object();
                 if (later.is_null()) return;
                 side_by_side(members_of(earlier), members_of(later),
                              [&](const std::string& key, const Json& old, const Json& value) {
                                if ((takes_all_ || chosen->second.contains(key)) && old != value)
                                  changes[name][key] = value;
                              });
               });
  return changes;
}

std::string objects_document(const Snapshot& snapshot, const Selection& selection) {
  lods::Objects chosen;
  for (const auto& [id, interfaces] : snapshot.objects) {
    if (Json part = selection.patch({}, interfaces); !part.empty()) chosen.emplace(id, std::move(part));
  }
  StringStream text;
  JsonWriter json(text);
  json.object(JsonWriter::Layout::lines).field("format_version", 1).field("world", snapshot.world);
  json.field("revision", snapshot.revision).field("time", snapshot.time);
  lods::write_object_list(json, snapshot.meter, snapshot.up_axis, chosen);
  json.end();
  text << '\n';
  return std::move(text).str();
}

std::string events_between(const Snapshot* seen, const Snapshot& now, const Selection& selection) {
  std::string text;
  const auto add = [&](std::string_view event, std::string_view data) {
    text.append("event: ").append(event).append("\ndata: ").append(data).append("\n\n");
  };
  const Snapshot nothing;
  const Snapshot& known = seen && seen->world == now.world ? *seen : nothing;
  if (known.revision != now.revision) {
    add("model", lods::to_text({{"world", now.world},
                                {"revision", now.revision},
                                {"meter", now.meter},
                                {"up_axis", to_string(now.up_axis)}}));
  }
  if (const std::string update = update_between(known.objects, now, selection); !update.empty())
    add("update", update);
  const std::size_t fresh =
      std::min<std::uint64_t>(now.message_count - known.message_count, now.last_messages.size());
  for (std::size_t index = now.last_messages.size() - fresh; index < now.last_messages.size(); ++index)
    add("message", *now.last_messages[index]);
  if (known.diagnostics != now.diagnostics) add("diagnostics", *now.diagnostics);
  return text;
}

}  // namespace daekit::live
