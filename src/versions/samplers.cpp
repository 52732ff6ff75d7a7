#include <fmt/core.h>

#include "support/text.hpp"
#include "versions/rules.hpp"

namespace daekit::versions {
namespace {

constexpr std::string_view mipmap = "_MIPMAP_";

}  // namespace

void upgrade_sampler_states(Element& sampler) {
  for (Element& state : sampler.children()) {
    const std::string_view value = trim(state.text());
    const std::size_t cut = value.find(mipmap);
    if (state.is("mipmap_maxlevel")) {
      state.rename("mip_max_level");
    } else if (state.is("mipmap_bias")) {
      state.rename("mip_bias");
    } else if (state.name().starts_with("wrap_") && value == "NONE") {
      state.set_text("BORDER");
    } else if (is_one_of(state.name(), {"minfilter", "magfilter"}) && is_one_of(value, {"NONE", ""})) {
      repair::remove(state);
    } else if (state.name().ends_with("filter") && cut != std::string_view::npos) {
      // One word gave the filter within a level and that between levels; now each has its element.
      const std::string_view between = value.substr(cut + mipmap.size());
      state.set_text(state.is("mipfilter") ? between : value.substr(0, cut));
      if (!state.is("minfilter")) continue;
      Element* after = state.next() && state.next()->is("magfilter") ? state.next()->next() : state.next();
      Element& mip = after && after->is("mipfilter") ? *after : sampler.add_child("mipfilter", after);
      if (is_one_of(trim(mip.text()), {"NONE", ""})) mip.set_text(between);
    }
  }
}

void downgrade_sampler_states(Element& sampler) {
  const std::string_view type = surface_type_of(sampler);
  for (Element& state : sampler.children()) {
    const std::string_view value = trim(state.text());
    const bool is_unused_axis =
        (state.is("wrap_t") && type == "1D") || (state.is("wrap_p") && !is_one_of(type, {"3D", "CUBE"}));
    if ((is_unused_axis && value == "WRAP") || (state.is("mip_min_level") && value == "0") ||
        (state.is("max_anisotropy") && value == "1")) {
      state.detach();
    } else if (state.is("mip_max_level")) {
      state.rename("mipmap_maxlevel");
    } else if (state.is("mip_bias")) {
      state.rename("mipmap_bias");
    } else if (Element* within = sampler.child("minfilter");
               state.is("mipfilter") && within && value != "NONE") {
      within->set_text(fmt::format("{}{}{}", trim(within->text()), mipmap, value));
      state.detach();
    }
  }
}

}  // namespace daekit::versions
