#include <gmock/gmock.h>

#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"
#include "sim/far/containers.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

TEST(Vale, ANewcomerCanShopOnBothSidesOfTheGate) {
  const auto vale = formats::load_world(source_dir() / "worlds/vale", brain::make_vocabulary());
  ASSERT_TRUE(vale.world) << vale.errors.at(0).message;
  Stage stage(vale.world);
  const RecordId ada = stage.join("Ada");
  const ItemRef potion = stage.world->items.find("potion");
  const ItemRef sword = stage.world->items.find("sword");
  const float unarmed = stage.body(ada)->vitals.stats[stat::damage];

  EXPECT_EQ(stage.order(ada, command::Buy{far::container_id("general_store"), sword, 1}),
            Refusal::none);
  EXPECT_EQ(stage.order(ada, command::Equip{sword}), Refusal::none);
  EXPECT_GT(stage.body(ada)->vitals.stats[stat::damage], unarmed);
  stage.cross(ada, "town#3");
  EXPECT_EQ(stage.order(ada, command::Buy{far::container_id("trappers_stall"), potion, 1}),
            Refusal::none);
  EXPECT_EQ(stage.order(ada, command::UseItem{potion}), Refusal::none);
  EXPECT_THAT(stage.violations(), testing::IsEmpty());
}

}  // namespace
}  // namespace yonder::test
