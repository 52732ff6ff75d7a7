// What typed extras and techniques remember of the XML that they came from.
#pragma once

#include <daekit/bindings/xml_schema.hpp>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>

#include "bindings/wildcard_prints.hpp"
#include "xml/tree.hpp"

namespace daekit {

class ProfileGrammar;

/// One binding of one extra. Its *baseline* is what the classes wrote straight after reading it, so whatever
/// they write later and that differs from the baseline is an edit.
struct ExtraReading {
  std::shared_ptr<const xml::Tree> tree;  ///< Holds the source and the baseline.
  std::string_view own_uri;               ///< The namespace that stood for the schema's in the source.
  std::unordered_map<const xml::Element*, const xml::Element*> baseline_of;
  std::unordered_map<const xml::Element*, const xml::Element*> source_of;
};

struct detail::Provenance {
  std::shared_ptr<const ExtraReading> reading;  ///< Null for an object that was made in code.
  const xml::Element* source = nullptr;
  std::optional<bool> nil = {};  ///< From `set_nil`.
  std::string name = {};         ///< From `set_element_name`.
  /// By each wildcard's id: its elements as the record of the order knows them.
  std::map<std::size_t, std::vector<WildcardPrint>> wildcards = {};
};

struct detail::TechniqueNotes {
  /// The elements of one name, which `set_extra` or `add_extra` has written.
  struct Written {
    std::shared_ptr<const ProfileGrammar> grammar;
    std::string element;
    std::string uri;

    bool operator==(const Written&) const = default;
  };

  std::shared_ptr<const std::string> file;
  std::vector<SourcePosition> positions;  ///< Of the elements in the content, in document order.
  std::vector<Written> written = {};
};

struct detail::Hidden {
  /// Null if there is none.
  [[nodiscard]] static const Provenance* provenance(const xs::type& object) {
    return object.provenance_.get();
  }
  [[nodiscard]] static Provenance provenance_or_none(const xs::type& object) {
    return object.provenance_ ? *object.provenance_ : Provenance();
  }
  static void set_provenance(const xs::type& object, Provenance provenance) {
    const_cast<xs::type&>(object).provenance_ = std::make_shared<Provenance>(std::move(provenance));
  }

  /// Null if there are none.
  [[nodiscard]] static const TechniqueNotes* notes(const Technique& technique) {
    return technique.notes_.get();
  }
  static void set_notes(Technique& technique, TechniqueNotes notes) {
    technique.notes_ = std::make_shared<TechniqueNotes>(std::move(notes));
  }
};

/// Of the elements below `holder`, in document order.
[[nodiscard]] std::vector<SourcePosition> positions_below(const xml::Element& holder);

/// Whether the element says `xsi:nil="true"`.
[[nodiscard]] bool says_nil(const xml::Element& element);

/// In a value that the classes write to a light tree, a QName is `qname_start`, its namespace, `qname_middle`
/// and its local name, as its prefix depends on where it goes. XML cannot hold either character.
inline constexpr char qname_start = '\1';
inline constexpr char qname_middle = '\2';

[[nodiscard]] inline std::string unprefixed_qname(std::string_view uri, std::string_view local) {
  return (qname_start + std::string(uri) + qname_middle).append(local);
}

}  // namespace daekit
