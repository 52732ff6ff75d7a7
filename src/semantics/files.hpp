// Which file a URL in a document means.
#pragma once

#include <daekit/diagnostics/catalogue.hpp>
#include <optional>

#include "io/origin.hpp"
#include "xml/tree.hpp"

namespace daekit {

/// The folder that the root's `xml:base` puts before each relative URL, with its `/`; empty if there is none.
[[nodiscard]] std::string_view base_folder(const xml::Tree& tree);

/// Where a URL without a fragment leads from a document. Exporters leave their own disk in `xml:base`, so a
/// file that is not found under it is looked for without it.
[[nodiscard]] Origin::Place locate_file(const Origin& origin, const xml::Tree& tree, std::string_view url);

/// A hint for a place that is outside; empty if no option would allow it.
[[nodiscard]] std::string how_to_allow(const Origin& origin, const Origin::Place& place);

[[nodiscard]] bool is_data_url(std::string_view url);

struct ImagePlace {
  Origin::Place named;                  ///< Where the URL leads.
  std::vector<std::string> candidates;  ///< If that is no file, what `search_file` found.

  [[nodiscard]] bool is_guess() const { return candidates.size() == 1; }
  /// The file to use, if there is one.
  [[nodiscard]] Origin::Place taken() const {
    return is_guess() ? Origin::Place{Access::found, candidates.front()} : named;
  }
};

/// As `locate_file`, with a search. A `#` is first taken for a part of the name.
[[nodiscard]] ImagePlace locate_image(const Origin& origin, const xml::Tree& tree, std::string_view url);

/// The message of `image-substituted`.
[[nodiscard]] std::string describe_substitute(const Origin& origin, std::string_view url,
                                              const std::string& member);

struct ImageFault {
  const Code* code;
  std::string message;
  std::string hint;  ///< Empty for the catalogue's.
};

/// What is wrong with the URL of an image; nothing if it leads to a file, or if files are not being read.
[[nodiscard]] std::optional<ImageFault> fault_of_image(const Origin& origin, std::string_view url,
                                                       const ImagePlace& place);

/// Whether these bytes may be taken for the image at a place. A file on disk must really be an image if it
/// lies outside the document's folder, or if images are searched for.
[[nodiscard]] bool passes_for_image(const Origin& origin, const Origin::Place& place, std::string_view bytes);

}  // namespace daekit
