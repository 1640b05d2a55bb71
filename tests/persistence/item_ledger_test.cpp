#include "tests/persistence/stored_world.h"

namespace yonder::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Ann was given five coins and a cap, and has dropped two coins.
class ItemLedger : public StoredWorld {
 public:
  ItemLedger() {
    store.load(town, {});
    ann.belongings = {{{"cap", 1}, {"coin", 3}}, {"cap"}};
    commit(town, {.rows = {row(ann), row(pile)},
                  .transfers = {moved({}, ann.id, {"cap", 1}, "outfit"),
                                moved({}, ann.id, {"coin", 5}, "outfit"),
                                moved(ann.id, pile.id, {"coin", 2}, "drop")}});
  }

  std::string moved(RecordId giver, RecordId taker, const Stack& stack,
                    const std::string& reason) const {
    return encode(world, Transfer{{7}, giver, taker, stack.item, stack.count, reason});
  }

  const Lease town = take("town");
  PlayerRecord ann = player(1);
  ContainerRecord pile{.id = id(RecordType::container, 1),
                       .sort = ContainerSort::pile,
                       .belongings = {{{"coin", 2}}}};
};

TEST_F(ItemLedger, AJourneyAndADecayPassTheAudit) {
  EXPECT_THAT(archive.audit(), IsEmpty());
  commit(town, {.handovers = {{row(ann), "wood"}}, .sent = {arrival("wood", ann)}});
  EXPECT_THAT(archive.audit(), IsEmpty());
  Commit decay{.destroyed = {pile.id}};
  decay.transfers = {moved(pile.id, {}, {"coin", 2}, "decay")};
  commit(town, decay);
  EXPECT_THAT(archive.audit(), IsEmpty());
  EXPECT_FALSE(archive.find_holder(pile.id));
  EXPECT_THAT(archive.transfers({.holder = pile.id}).transfers, testing::SizeIs(2));
}

TEST_F(ItemLedger, EachRuleOfTheAuditCanFail) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"UPDATE players SET items = jsonb_set(items, '{1,count}', '4')",
       "holds 4 of \"coin\", and the ledger leaves it 3"},
      {"DELETE FROM containers", "holds 0 of \"coin\", and the ledger leaves it 2"},
      {"DELETE FROM transfers WHERE item = 'cap'",
       "holds 1 of \"cap\", and the ledger leaves it 0"},
      {"UPDATE players SET items = jsonb_set(items, '{1,count}', '-4')", "out of bounds"},
      {"UPDATE players SET worn = '{helm}'", "wears \"helm\", and has none"},
      {"UPDATE transfers SET reason = ''", "has no reason"}};
  for (const auto& [fault, violation] : faults) {
    EXPECT_THAT(archive.audit(), testing::Not(Contains(HasSubstr(violation)))) << fault;
    server.run(fault);
    EXPECT_THAT(archive.audit(), Contains(HasSubstr(violation))) << fault;
  }
}

TEST_F(ItemLedger, AHistoryPagesNewestFirstWithoutGapsOrRepeats) {
  Commit changes;
  for (std::int64_t count = 1; count <= 20; ++count)
    changes.transfers.push_back(count % 3 == 0 ? moved(ann.id, pile.id, {"pelt", count}, "put")
                                               : moved({}, ann.id, {"pelt", count}, "quest"));
  commit(town, changes);
  std::int64_t expected = 20;
  TransferQuery query{.holder = ann.id, .item = "pelt", .limit = 5};
  for (bool more = true; more;) {
    const TransferPage page = archive.transfers(query);
    for (const TransferEntry& entry : page.transfers) ASSERT_EQ(entry.transfer.count, expected--);
    query.before = page.transfers.at(4).number;
    more = page.more;
  }
  EXPECT_EQ(expected, 0);
}

TEST_F(ItemLedger, TotalsMayPassSixtyFourBits) {
  Commit changes;
  changes.transfers.assign(10'000, moved({}, ann.id, {"coin", max_item_count}, "quest"));
  changes.transfers.resize(20'000, moved(ann.id, {}, {"coin", max_item_count}, "toll"));
  commit(town, changes);
  const std::string sum = "10000000000000000000";
  EXPECT_THAT(archive.item_totals("coin"),
              ElementsAre(FieldsAre("coin", "5",
                                    ElementsAre(FieldsAre("outfit", "5"), FieldsAre("quest", sum)),
                                    ElementsAre(FieldsAre("toll", sum)))));
  EXPECT_THAT(archive.audit(), IsEmpty());
}

}  // namespace
}  // namespace yonder::test
