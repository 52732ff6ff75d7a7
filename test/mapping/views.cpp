// The helpers on the typed tree.
#include <daekit/document/nodes.hpp>
#include <daekit/document/sources.hpp>
#include <daekit/mapping/elements.hpp>

#include "test/mapping/documents.hpp"

namespace test {
namespace {

namespace dae = daekit::collada;

TEST_CASE("a source is viewed through its accessor, or not at all") {
  daekit::Document document = read(scene(node("")));
  auto& source = *document.edit<dae::source_type>("xyz");
  CHECK(daekit::view_source(document, source)->isIdentity(0));

  dae::accessor_type& accessor = source.technique_common()->accessor();
  accessor.param().pop_back();
  accessor.offset(3);
  accessor.stride(4);
  accessor.count(2);
  const auto view = daekit::view_source(document, source);
  REQUIRE(view);
  CHECK(*view == Eigen::Matrix2d{{0, 1}, {0, 1}});
  CHECK(view->data() == source.float_array()->data() + 3);
  for (const std::uint64_t count : {std::uint64_t{3}, std::uint64_t{1} << 62}) {
    accessor.count(count);
    CHECK_FALSE(daekit::view_source(document, source));
  }
}

TEST_CASE("a node's transforms come in document order") {
  const daekit::Document document = read(scene(
      node("id='a'", translate("1 0 0") + "<rotate sid='yaw'>0 0 2 -270</rotate><rotate>0 0 0 5</rotate>" +
                         translate("0 1 0"))));
  const std::vector<daekit::Transform> list = daekit::transforms_of(*document.find<dae::node_type>("a"));
  REQUIRE(list.size() == 4);
  CHECK(list[1].sid == "yaw");
  CHECK(list[1].matrix->linear() == Eigen::Matrix3d{{0, -1, 0}, {1, 0, 0}, {0, 0, 1}});
  CHECK_FALSE(list[2].matrix);
  CHECK(list[3].kind == daekit::TransformKind::translate);
  CHECK(near(*list[3].matrix, pose(0, 1, 0)));
}

TEST_CASE("an element's extra, name and rigid transform") {
  const daekit::Document document = read(scene(
      node("id='a'", translate("1 0 0") + scale("2 1 1") +
                         link_extra(joint("planar", "", "0 0 4 0 0 0"), "name='my arm'")) +
      node("id='b'", "<lookat>0 0 7 0 0 0 0 1 0</lookat>") + node("id='c'", link_extra(joint("hinge")))));
  const auto& a = *document.find("a");
  const auto& b = *document.find("b");
  const auto extra = daekit::get_msim_extra(document, a);
  const auto& typed = *std::get<daekit::msim::link_type>(*extra).parent_joint();
  CHECK(typed.joint_type() == daekit::msim::joint_kind_type::planar);
  CHECK(*typed.mobility_to_parent().numbers() == daekit::Placement::Numbers{0, 0, 4, 0, 0, 0});
  CHECK(std::holds_alternative<std::monostate>(*daekit::get_msim_extra(document, b)));
  CHECK_FALSE(daekit::get_msim_extra(document, *document.find("c")));

  CHECK(Names{daekit::get_name(document, a), daekit::get_name(document, b)} == Names{"my_arm", "b"});
  CHECK(near(*daekit::get_rigid_transform(document, a), pose(1, 0, 0)));
  CHECK(near(*daekit::get_rigid_transform(document, b), pose(0, 0, 7)));
  CHECK(near(*daekit::get_rigid_transform(document, b, daekit::NonRigid::identity), pose(0, 0, 0)));
  CHECK(near(*daekit::get_rigid_transform(document, *document.find("scene")), pose(0, 0, 0)));
}

}  // namespace
}  // namespace test
