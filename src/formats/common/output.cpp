#include "formats/common/output.hpp"

#include "linkage/internal/materials.hpp"
#include "scene/axes.hpp"
#include "support/text.hpp"

namespace daekit {

Pose output_turn(const Linkage& linkage, OutputUp wanted, OutputUp usual) {
  const OutputUp up = wanted == OutputUp::usual ? usual : wanted;
  Pose turn = Pose::Identity();
  if (up == OutputUp::keep) return turn;
  const UpAxis axis = up == OutputUp::x ? UpAxis::x : up == OutputUp::y ? UpAxis::y : UpAxis::z;
  turn.linear() = turn_between(axis, linkage.up_axis);
  return turn;
}

std::string Output::add_file(std::string_view label, std::string_view extension, std::string bytes) {
  context.check_stop();
  const SideNames::Claim claim = names_.claim(label, extension, context);
  side_files_[claim.name] = {std::move(bytes), claim.replaces ? OnClash::replace : OnClash::fail};
  return claim.name;
}

void Output::spare_images_of(const Linkage& linkage) {
  for (const LinkId link : linkage.links()) {
    for (const Widget& widget : linkage.widgets(link)) {
      for (const auto& material : widget.materials) {
        for (const TextureRole& role : texture_roles) {
          if (const auto& texture = *material.*role.texture) names_.spare(file_name_in(texture->image->url));
        }
      }
    }
  }
}

void Output::note(const Code& code, std::string message, std::string hint) {
  reporter_.add(Severity::note, code, Location{.file = path_.string()}, std::move(message), std::move(hint));
}

void Output::report(const Code& code, std::string message, std::string hint) {
  reporter_.add(code, Location{.file = path_.string()}, std::move(message), std::move(hint));
}

MakeFiles encoded_by(Encode encode, const std::filesystem::path& path, bool on_disk, const Context& context) {
  std::string prefix;
  if (const BatchOutputs* batch = context.protect.batch.get(); batch && batch->side_prefixes.contains(path))
    prefix = batch->side_prefixes.at(path);
  return [encode = std::move(encode), names = SideNames(path, prefix, on_disk), &path,
          &context](Reporter& reporter) {
    context.reach(Stage::writing);
    Output output(path, names, context, reporter);
    return output.finish(encode(output));
  };
}

}  // namespace daekit
