#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "tests/stage/sketch.h"
#include "tests/support/process.h"

namespace yonder::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

class ExportNavmesh : public testing::Test {
 public:
  ExportNavmesh() { Sketch().paint('#', {15, 4, 1, 8}).paint('~', {30, 2, 4, 3}).write(folder); }

  Finished run(std::vector<std::string> more) const {
    more.insert(more.begin(), {"export", "navmesh", folder.path().string()});
    return run_yonder(more);
  }

  ScratchDir folder;
};

// Above zero for a polygon that runs anticlockwise from above, with y up and the axes right-handed.
double area_of(const Json& mesh, const Json& polygon) {
  const std::vector<std::size_t> corners = polygon["vertices"];
  double twice = 0;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const std::vector<double> a = mesh["vertices"][corners[index]];
    const std::vector<double> b = mesh["vertices"][corners[(index + 1) % corners.size()]];
    twice += a[2] * b[0] - a[0] * b[2];
  }
  return twice / 2;
}

TEST_F(ExportNavmesh, ThePolygonsCoverAllButTheWallsAndTheirMargins) {
  const Json mesh = Json::parse(run({"field"}).out);
  double all = 0;
  double wet = 0;
  for (const Json& polygon : mesh["polygons"]) {
    const double area = area_of(mesh, polygon);
    ASSERT_GT(area, 0);
    all += area;
    if (std::ranges::count(polygon["areas"].get<std::vector<std::string>>(), "water") > 0)
      wet += area;
  }
  EXPECT_DOUBLE_EQ(all, 239.5 * 23.5 - 1.5 * 8.5);
  EXPECT_DOUBLE_EQ(wet, 4.5 * 3.5);
}

TEST_F(ExportNavmesh, TheTilesComeRowByRow) {
  const Json tiles = Json::parse(run({"field"}).out)["tiles"];
  EXPECT_EQ(tiles["size_m"], 1);
  ASSERT_EQ(tiles["rows"].size(), 24);
  EXPECT_EQ(tiles["rows"][4].get<std::string>().substr(14, 21), ".#..............~~~~.");
  EXPECT_EQ(tiles["legend"]["~"], "water");
}

TEST_F(ExportNavmesh, TheObjHasTheSameFacesInGroups) {
  const std::string obj = run({"field", "--obj"}).out;
  EXPECT_EQ(std::ranges::count(obj, 'f'), Json::parse(run({"field"}).out)["polygons"].size());
  EXPECT_THAT(obj, HasSubstr("\ng ground_water\nf "));
}

TEST_F(ExportNavmesh, AnUnknownMapIsWrongUsage) {
  const Finished refused = run({"feild"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("'field'"));
}

TEST(Export, ItPrintsTheServersLeavesForGroot) {
  const Finished run = run_yonder({"export", "nodes"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, HasSubstr("<Action ID=\"use_skill\">"));
}

}  // namespace
}  // namespace yonder::test
