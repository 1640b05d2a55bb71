// OBJ files, and the cache of navmeshes.
#include <gmock/gmock.h>

#include "formats/levels/obj.h"
#include "sim/space/survey.h"
#include "tests/sim/levels/blocks.h"
#include "tests/support/files.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;

float upward_m2(const formats::ObjPart& part) {
  float sum = 0;
  for (const auto& [a, b, c] : part.triangles) {
    const float area_m2 = glm::cross(b - a, c - a).y / 2;
    EXPECT_GE(area_m2, 0);
    sum += area_m2;
  }
  return sum;
}

TEST(Obj, IsReadAsModellersExportIt) {
  formats::Diagnostics diagnostics;
  const auto parts = formats::parse_obj(R"(# Blender
mtllib gone.mtl
o Great Hall
v 0 0 0 0.5 0.5 0.5
v 0 0 2.0e0
v	+2 0 2  # a corner
v 2 -0.000000 0
vt 0 0
vn 0 1 0
s off
usemtl oak
f 1/1/1 2/1/1 3/1/1 4/1/1
l 1 2
g bend floors
v 2 0 1
v 1 0 1
v 1 0 2
f -3//1 -4//1 1//1 \
  2//1 -1//1 -2//1
)",
                                        "a.obj", diagnostics);
  ASSERT_TRUE(parts);
  ASSERT_EQ(parts->size(), 2U);
  EXPECT_THAT(parts->at(0).names, ElementsAre("oak", "Great Hall"));
  EXPECT_THAT(parts->at(1).names, ElementsAre("oak", "bend", "floors", "Great Hall"));
  EXPECT_EQ(upward_m2(parts->at(0)), 4);
  EXPECT_EQ(upward_m2(parts->at(1)), 3) << "a concave face keeps its shape";
}

TEST(Obj, AMistakeIsReportedWithItsLine) {
  for (const char* last : {"f 1 2 4", "f 1 2 -4", "f 0 1 2", "f 1 2", "f 1 2 x", "v 1 2",
                           "v 1 2 nan", "v 1 2 1e9", "v 1,5 2 3"}) {
    formats::Diagnostics diagnostics;
    EXPECT_FALSE(formats::parse_obj(std::string("v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n") + last,
                                    "a.obj", diagnostics));
    EXPECT_EQ(diagnostics.errors().at(0).line, 5) << last;
  }
}

TEST(LevelBaking, SaysWhyALevelHasNoFloor) {
  EXPECT_THAT([] { Blocks().floor(9, 0, 0, 9).bake(); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("faces point up")));
}

struct NavmeshCaching : testing::Test {
  // What it said.
  std::vector<std::string> bake(const Blocks& blocks) {
    std::vector<std::string> lines;
    const auto note = [&](const std::string& line) { lines.push_back(line); };
    corners.clear();
    for (const auto& it : formats::bake_level(blocks, "yard", cache, note)->survey().polygons)
      corners.insert(corners.end(), it.corners.begin(), it.corners.end());
    return lines;
  }
  std::vector<std::filesystem::path> files() const {
    return {std::filesystem::directory_iterator(cache.folder), {}};
  }

  ScratchDir scratch;
  formats::NavmeshCache cache{scratch.path() / "navmeshes"};
  Blocks yard = Blocks().floor(0, 0, 20, 20).wall(5, 5, 9, 12);
  std::vector<Vec3> corners;
};

TEST_F(NavmeshCaching, TheSameContentIsBakedOnce) {
  EXPECT_THAT(bake(yard), ElementsAre("baking yard for radius 0.4 m: 0%",
                                      "baking yard for radius 0.4 m: 100%"));
  const std::vector<Vec3> fresh = corners;
  EXPECT_TRUE(bake(yard).empty());
  EXPECT_EQ(corners, fresh);
  yard.step_m = 0.3F;
  EXPECT_FALSE(bake(yard).empty());
  EXPECT_FALSE(bake(yard.wall(1, 1, 2, 2)).empty());
}

TEST_F(NavmeshCaching, ADamagedFileIsBakedAgain) {
  bake(yard);
  std::string bytes = read_file(files().at(0));
  bytes[bytes.size() / 2] ^= 1;
  for (const std::string& damaged : {bytes, bytes.substr(0, 100), std::string()}) {
    scratch.write(files().at(0), damaged);
    EXPECT_FALSE(bake(yard).empty());
    EXPECT_TRUE(bake(yard).empty());
  }
}

TEST_F(NavmeshCaching, ItKeepsToItsSizeAndNeedNotBeWritable) {
  bake(yard);
  cache.most_bytes = std::filesystem::file_size(files().at(0)) * 3 / 2;
  yard.step_m = 0.3F;
  bake(yard);
  EXPECT_EQ(files().size(), 1U);
  cache.folder = scratch.write("file", "") / "navmeshes";
  EXPECT_THAT(bake(yard).back(), testing::HasSubstr("cannot write to"));
  EXPECT_FALSE(corners.empty());
}

}  // namespace
}  // namespace yonder::test
