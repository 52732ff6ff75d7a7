#include "test/fuzz/mutators.hpp"

#include <cstring>
#include <nlohmann/json.hpp>

#include "io/archive.hpp"
#include "support/text.hpp"
#include "test/robustness/mutator.hpp"

namespace fuzz {
namespace {

using nlohmann::json;

/// The JSON of a GLB and the bytes of its buffer. For a `.gltf`, the second is empty.
std::pair<std::string, std::string> chunks_of(std::string_view bytes) {
  if (!bytes.starts_with("glTF") || bytes.size() < 20) return {std::string(bytes), ""};
  std::uint32_t size = 0;
  std::memcpy(&size, bytes.data() + 12, 4);
  return {std::string(bytes.substr(20, size)),
          std::string(bytes.substr(std::min(28UL + size, bytes.size())))};
}

std::string as_glb(std::string text, std::string buffer) {
  const auto word = [](std::size_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
  text.append(-text.size() % 4, ' ');
  buffer.append(-buffer.size() % 4, '\0');
  return "glTF" + word(2) + word(28 + text.size() + buffer.size()) + word(text.size()) + "JSON" + text +
         word(buffer.size()) + std::string("BIN\0", 4) + buffer;
}

struct Member {
  json* value;
  json* parent;
  std::string key;    ///< For an item of a list, that of the list.
  std::string place;  ///< The key of its parent.
};

std::vector<Member> members_of(json& root) {
  std::vector<Member> members{{&root, nullptr, "", ""}};
  for (std::size_t at = 0; at < members.size(); ++at) {
    const Member parent = members[at];
    if (!parent.value->is_structured()) continue;
    for (auto item = parent.value->begin(); item != parent.value->end(); ++item)
      members.push_back(
          {&*item, parent.value, parent.value->is_array() ? parent.key : item.key(), parent.key});
  }
  return members;
}

class Mutation {
 public:
  Mutation(std::uint32_t seed, const ChangeBytes& change_bytes)
      : random_(seed), change_bytes_(change_bytes) {}

  std::string apply(Syntax syntax, std::string bytes, std::string_view donor) {
    if (syntax == Syntax::bytes || one_in(20)) return any_bytes(std::move(bytes));
    switch (syntax) {
      case Syntax::xml:
        return xml_and_json(bytes, donor);
      case Syntax::json:
        return json_text(bytes, donor);
      case Syntax::gltf:
        return gltf(bytes, donor);
      case Syntax::zip:
        return zip(bytes, donor);
      default:
        return lines(std::move(bytes), donor);
    }
  }

 private:
  bool one_in(std::size_t count) { return random_.below(count) == 0; }

  template <class Items>
  auto& any_of(Items& items) {
    return items[random_.below(items.size())];
  }

  std::string any_bytes(std::string bytes) {
    change_bytes_(bytes);
    return bytes;
  }

  std::string lines(std::string text, std::string_view donor) {
    if (one_in(3)) return any_bytes(std::move(text));
    if (one_in(2)) return random_.change_number(std::move(text));
    const std::size_t start = text.rfind('\n', random_.below(text.size())) + 1;
    if (one_in(3)) return text.erase(start, text.find('\n', start) + 1 - start);
    const auto offered = daekit::split(donor, '\n');
    return text.insert(start, std::string(any_of(offered)) + '\n');
  }

  std::string xml(std::string text, std::string_view donor) {
    switch (random_.below(4)) {
      case 0:
        return random_.mutate(std::move(text), donor);
      case 1:
        return random_.graft(std::move(text), donor);
      case 2:
        return random_.change_number(std::move(text));
      default:
        return random_.change_value(
            std::move(text), [&](std::string& value) { value = lines(value, one_in(2) ? value : donor); });
    }
  }

  std::string xml_and_json(const std::string& bytes, std::string_view donor) {
    const std::size_t mark = bytes.find(second_file_mark);
    if (mark == std::string::npos) return xml(bytes, donor);
    if (!one_in(3)) return xml(bytes.substr(0, mark), donor) + bytes.substr(mark);
    return bytes.substr(0, mark + 1) +
           json_text(bytes.substr(mark + 1), donor.substr(donor.find(second_file_mark) + 1));
  }

  void graft(std::vector<Member>& hosts, json donor) {
    std::vector<Member> offered = members_of(donor);
    const Member& scion = any_of(offered);
    if (!scion.parent) return;
    std::erase_if(hosts, [&](const Member& host) {
      return host.key != scion.place || host.value->type() != scion.parent->type();
    });
    if (hosts.empty()) return;
    json& host = *any_of(hosts).value;
    (host.is_array() ? host.emplace_back() : host[scion.key]) = *scion.value;
  }

  void change(const Member& member) {
    static const json odd_values = json::parse(
        R"([0, 1, 2, 3, 4, 5, 6, -1, 0.5, 255, 65536, 4294967295, 4294967296, 1e-30, 1e30, 1e300, -1e300, 5120,
            5121, 5122, 5123, 5125, 5126, null, true, "", [], {}])");
    if (member.value->is_string() && !one_in(5)) {
      change_bytes_(member.value->get_ref<std::string&>());
    } else if (!member.parent || !one_in(4)) {
      *member.value = any_of(odd_values);
    } else if (member.parent->is_array()) {
      member.parent->erase(random_.below(member.parent->size()));
    } else {
      member.parent->erase(member.key);
    }
  }

  std::string json_text(const std::string& text, std::string_view donor) {
    json root = json::parse(text, nullptr, false);
    if (root.is_discarded()) return lines(text, donor);
    std::vector<Member> members = members_of(root);
    if (one_in(3)) {
      graft(members, json::parse(donor, nullptr, false));
    } else {
      change(any_of(members));
    }
    return root.dump(-1, ' ', false, json::error_handler_t::ignore);
  }

  std::string gltf(const std::string& bytes, std::string_view donor) {
    auto [text, buffer] = chunks_of(bytes);
    if (buffer.size() >= 4 && one_in(3)) {
      constexpr std::array odd_floats{0.0F, 1.0F, -1.0F, 1e-38F, 3e38F, -3e38F, INFINITY, NAN};
      const std::size_t at = random_.below(buffer.size() / 4) * 4;
      std::memcpy(&buffer[at], &any_of(odd_floats), 4);
      if (one_in(2)) buffer[at] = static_cast<char>(random_.below(256));
    } else {
      text = json_text(text, chunks_of(donor).first);
    }
    return buffer.empty() ? text : as_glb(text, buffer);
  }

  using Files = std::vector<std::pair<std::string, std::string>>;

  static Files files_of(std::string_view bytes) {
    std::string problem;
    Files files;
    const auto archive = daekit::Archive::open(std::string(bytes), problem);
    for (const std::string& name : archive ? archive->members() : std::vector<std::string>())
      archive->read(name, 1 << 16, files.emplace_back(name, "").second);
    return files;
  }

  std::string zip(const std::string& bytes, std::string_view donor) {
    Files files = files_of(bytes);
    const Files offered = files_of(donor);
    if (files.empty() || offered.empty() || one_in(4)) return any_bytes(bytes);
    auto& [name, content] = any_of(files);
    if (one_in(4)) {
      name = daekit::printable(any_bytes(name));
    } else if (one_in(4)) {
      files.push_back(one_in(4) ? Files::value_type("parts.zip", donor) : any_of(offered));
    } else {
      content = content.starts_with("PK") ? zip(content, donor) : xml(content, any_of(offered).second);
    }
    std::vector<daekit::ArchiveMember> members;
    for (const auto& file : files) {
      if (!file.first.empty() && std::ranges::count(members, file.first, &daekit::ArchiveMember::path) == 0)
        members.push_back({file.first, file.second});
    }
    return members.empty() ? bytes : daekit::pack_zip(members);
  }

  test::Mutator random_;
  const ChangeBytes& change_bytes_;
};

}  // namespace

std::string mutate(Syntax syntax, std::string bytes, std::string_view donor, std::uint32_t seed,
                   const ChangeBytes& change_bytes) {
  return Mutation(seed, change_bytes).apply(syntax, std::move(bytes), donor);
}

}  // namespace fuzz
