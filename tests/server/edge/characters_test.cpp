#include <gmock/gmock.h>

#include <future>

#include "server/accounts/characters.h"
#include "tests/server/edge/live_edge.h"
#include "tools/client/account_client.h"
#include "tools/client/game_client.h"
#include "yonder/v1/character_service.grpc.pb.h"

namespace yonder::test {
namespace {

using client::AccountClient;
using client::CallFailed;
using grpc::StatusCode;
using testing::ElementsAre;
using testing::HasSubstr;

CallFailed outcome_of(const std::function<void()>& call) {
  try {
    call();
    return {StatusCode::OK, ""};
  } catch (const CallFailed& failure) {
    return failure;
  }
}

struct Characters : LiveEdge {
  static CallFailed creating(const AccountClient& account, const client::NewCharacter& wish) {
    return outcome_of([&] { account.create(wish); });
  }
  StatusCode joining(const client::Addressee& who, const std::string& token) const {
    return client::GameClient(game(), who, token).wait_for_end().value().code;
  }

  // Each through a roster of its own, as separate processes would. Returns how many succeed.
  int race(const std::function<std::pair<std::string, std::string>(int)>& account_and_name) {
    std::promise<void> start;
    const std::shared_future<void> started = start.get_future();
    std::vector<std::future<bool>> racers(8);
    for (int number = 0; auto& racer : racers) {
      racer = std::async(std::launch::async, [&, wish = account_and_name(number++),
                                              roster = open_database(postgres.url()).roster] {
        roster->characters_of(wish.first);  // connects
        started.wait();
        try {
          accounts::create_character(*world, *roster, wish.first, {wish.second});
          return true;
        } catch (const accounts::Denial&) {
          return false;
        }
      });
    }
    start.set_value();
    return static_cast<int>(std::ranges::count_if(racers, [](auto& racer) { return racer.get(); }));
  }

  AccountClient ann{game(), "ann"};
  AccountClient ben{game(), "ben"};
};

TEST_F(Characters, ACharacterIsMadeAsItsCreatorChose) {
  const v1::GetCreationOptionsResponse options = ann.options();
  EXPECT_THAT(options.kinds(), ElementsAre("hero", "otter"));
  EXPECT_THAT(options.starts(), ElementsAre("street", "moor"));
  const std::string looks("\0\xff'", 3);
  const v1::Character created = ann.create({"A\u030Asa", "otter", "moor", looks});
  EXPECT_EQ(created.name(), "\u00C5sa");
  EXPECT_EQ(created.looks(), looks);
  EXPECT_EQ(ann.list().at(0).ShortDebugString(), created.ShortDebugString());
  EXPECT_TRUE(ben.list().empty());
  EXPECT_EQ(postgres.value("SELECT concat_ws(' ', account, kind, sector, z, health) FROM players"),
            "ann otter wilds 2 40");
  EXPECT_EQ(postgres.value("SELECT kind || ' ' || to_sector FROM mail"), "player_arrival wilds");
}

TEST_F(Characters, AWrongChoiceIsExplainedAndStoresNothing) {
  for (const auto& [wish, cause] : std::vector<std::pair<client::NewCharacter, std::string>>{
           {{"A\u200Bda"}, "U+200B"},
           {{"Ada", "beast"}, "the kind must be empty, or one of: hero, otter"},
           {{"Ada", "", "cellar"}, "the start must be empty, or one of: street, moor"},
           {{"Ada", "", "", std::string(257, 'x')}, "257 bytes"}}) {
    const CallFailed failure = creating(ann, wish);
    EXPECT_EQ(failure.code, StatusCode::INVALID_ARGUMENT);
    EXPECT_THAT(failure.what(), HasSubstr(cause));
  }
  EXPECT_EQ(postgres.value("SELECT count(*) FROM players"), "0");
}

TEST_F(Characters, ANameIsTakenForEveryAccountAndAnAccountFillsUp) {
  for (const char* name : {"Ada", "Bo'); --", "Cy"}) ann.create({name});
  EXPECT_EQ(creating(ben, {"ＡＤＡ"}).code, StatusCode::ALREADY_EXISTS);
  EXPECT_EQ(creating(ann, {"Di"}).code, StatusCode::FAILED_PRECONDITION);
  EXPECT_EQ(joining("Di", "ann"), StatusCode::FAILED_PRECONDITION);
  EXPECT_EQ(creating(ben, {"Di"}).code, StatusCode::OK);
}

TEST_F(Characters, TheLimitAndTheNameHoldWhenProcessesRace) {
  EXPECT_EQ(race([](int number) { return std::pair("ann", "Ada" + std::to_string(number)); }), 3);
  EXPECT_EQ(race([](int number) { return std::pair("other" + std::to_string(number), "Bo"); }), 1);
  EXPECT_EQ(postgres.value("SELECT count(*) FROM players"), "4");
  EXPECT_EQ(postgres.value("SELECT count(*) FROM mail"), "4");
}

TEST_F(Characters, AnotherAccountCanNeitherPlayNorDeleteACharacter) {
  const std::uint64_t ada = ann.create({"Ada"}).id();
  EXPECT_EQ(joining(ada, "ben"), StatusCode::NOT_FOUND);
  EXPECT_EQ(joining("ada", "ben"), StatusCode::PERMISSION_DENIED);
  EXPECT_EQ(joining("Ada", ""), StatusCode::PERMISSION_DENIED);
  EXPECT_EQ(outcome_of([&] { ben.remove(ada); }).code, StatusCode::NOT_FOUND);
  EXPECT_EQ(postgres.value("SELECT count(*) FROM mail WHERE to_record IS NOT NULL"), "0");
}

TEST_F(Characters, ATokenThatNamesNoAccountIsRefused) {
  EXPECT_EQ(creating(AccountClient(game(), "a b"), {"Ada"}).code, StatusCode::UNAUTHENTICATED);
  EXPECT_EQ(joining("Ada", std::string(129, 'a')), StatusCode::UNAUTHENTICATED);
  const auto stub = v1::CharacterService::NewStub(client::open_channel(game()));
  for (const auto& [value, code] : {std::pair("bearer ann", StatusCode::OK),
                                    std::pair("Basic ann", StatusCode::UNAUTHENTICATED),
                                    std::pair("Bearer", StatusCode::UNAUTHENTICATED)}) {
    grpc::ClientContext context;
    context.AddMetadata("authorization", value);
    v1::ListCharactersResponse response;
    EXPECT_EQ(stub->ListCharacters(&context, {}, &response).error_code(), code) << value;
  }
}

TEST_F(Characters, ADeletionThatNoSectorAnswersStillStands) {
  v1::DeleteCharacterRequest request;
  request.set_character_id(AccountClient(game()).create({"Ada"}).id());
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + std::chrono::seconds(4));
  v1::DeleteCharacterResponse response;
  const auto stub = v1::CharacterService::NewStub(client::open_channel(game()));
  EXPECT_EQ(stub->DeleteCharacter(&context, request, &response).error_code(),
            StatusCode::DEADLINE_EXCEEDED);
  EXPECT_EQ(postgres.value("SELECT kind FROM mail WHERE to_record IS NOT NULL"), "deletion_order");
}

TEST_F(Characters, ACallFailsPlainlyWhileTheDatabaseIsAway) {
  postgres.stop();
  const CallFailed failure = creating(ann, {"Ada"});
  EXPECT_EQ(failure.code, StatusCode::UNAVAILABLE);
  EXPECT_THAT(failure.what(), HasSubstr("the database is away"));
}

}  // namespace
}  // namespace yonder::test
