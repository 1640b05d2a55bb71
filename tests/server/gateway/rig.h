// A gateway on the manual runtime, with the test playing its clients, its store and its sectors.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <optional>

#include "server/gateway/gateway.h"
#include "tests/server/stage.h"
#include "tests/support/manual_runtime.h"
#include "tools/client/commands.h"
#include "tools/client/picture.h"

namespace yonder::test {

// Keeps the mail that a gateway sends, and expects nothing else of it.
struct MailBag : Store {
  bool send(const MailRow& mail) override {
    before_sending();
    sent.push_back(mail);
    after_sending();
    return true;
  }

  std::optional<StoredSector> load(const Lease&, std::span<const Row>) override { unexpected(); }
  CommitResult commit(const Commit&) override { unexpected(); }
  std::vector<std::string> sectors_with_mail(ShardId) override { unexpected(); }
  std::vector<MailRow> read_mail(const std::string&, std::span<const MailId>,
                                 std::size_t) override {
    unexpected();
  }
  DeathPage deaths(const DeathQuery&) override { unexpected(); }
  std::int64_t prune_deaths(const Retention&, GameTime, std::int64_t) override { unexpected(); }
  [[noreturn]] static void unexpected() { throw std::logic_error("that is a shard's call"); }

  std::function<void()> before_sending = [] {};
  std::function<void()> after_sending = [] {};
  std::vector<MailRow> sent;
};

// Takes any character, and forgets none. The real roster's rules are tested with the edge.
struct OpenRoster : Roster {
  explicit OpenRoster(const World& of) : world(of) {}

  std::vector<CharacterEntry> characters_of(const std::string&) override { return {}; }
  std::optional<CharacterEntry> named(const std::string&) override { return std::nullopt; }
  std::int64_t earlier_bearers(const std::string&) override { return 0; }
  Obstacles obstacles_for(const std::string&) override { return obstacles; }
  Enrolment enrol(const std::string&, std::int32_t, const Row& row, const MailRow&) override {
    records.emplace(row.id, std::get<PlayerRecord>(decode(world, row)));
    return Enrolment::enrolled;
  }

  const World& world;
  Obstacles obstacles;
  std::map<RecordId, PlayerRecord> records;
};

struct ShardLog : ShardLink {
  void submit(SectorRef sector, std::vector<Command> batch) override {
    ++batches;
    for (const Command& command : batch) commands[sector].push_back(command);
  }
  void forget(SectorRef sector) override { forgotten.push_back(sector); }
  void adopted(std::shared_ptr<const World> /*world*/) override {
    before_reload = std::exchange(commands, {});
  }
  void follow(RecordId player) override { ++followed[player]; }
  void unfollow(RecordId player) override {
    EXPECT_TRUE(followed.contains(player));
    if (--followed[player] == 0) followed.erase(player);
  }

  template <class Action>
  std::vector<Command> those(SectorRef sector) {
    std::vector<Command> found = commands[sector];
    std::erase_if(found, [](const Command& it) { return !holds_alternative<Action>(it.action); });
    return found;
  }

  std::map<SectorRef, std::vector<Command>> commands;
  std::map<SectorRef, std::vector<Command>> before_reload;
  int batches = 0;
  std::map<RecordId, int> followed;
  std::vector<SectorRef> forgotten;
};

class FakeClient : public Connection {
 public:
  explicit FakeClient(Gateway& gateway) : id(gateway.new_stream_id()), gateway_(gateway) {}

  void send_bytes(std::string bytes) {
    unread.emplace_back(std::move(bytes));
    deliver();
  }
  void send_join(const std::string& name) {
    v1::PlayRequest request;
    request.mutable_join()->set_name(name);
    send_bytes(request.SerializeAsString());
  }
  std::uint64_t send(const v1::Command& command, std::optional<std::uint64_t> sequence = {}) {
    v1::PlayRequest request;
    *request.mutable_command() = command;
    request.mutable_command()->set_sequence(sequence ? *sequence : ++last_sequence_);
    send_bytes(request.SerializeAsString());
    return request.command().sequence();
  }
  void send_no_more() {
    unread.emplace_back();
    deliver();
  }
  // Lets the write that a stalled client is holding up go through.
  void catch_up() {
    if (std::exchange(writing_, false)) gateway_.written(id);
  }
  v1::RefusalReason refusal(std::uint64_t sequence) const {
    const v1::Refusal* found = picture.refusal(sequence);
    return found ? found->reason() : v1::REFUSAL_REASON_UNSPECIFIED;
  }

  void read() override {
    EXPECT_FALSE(std::exchange(reading_, true));
    deliver();
  }
  void write(std::string message) override {
    EXPECT_FALSE(std::exchange(writing_, true));
    EXPECT_FALSE(ending);
    last_bytes = message.size();
    EXPECT_TRUE(last.ParseFromString(message));
    client::apply(last, picture);
    after_each_message();
    if (!stalled) catch_up();
  }
  void end(Ending how, std::string why) override {
    EXPECT_FALSE(std::exchange(ending, how));
    explanation = why;
    if (!writing_) gateway_.closed(id);
  }
  void cut() override {
    was_cut = true;
    gateway_.closed(id);
  }

  StreamId id;
  std::vector<std::optional<std::string>> unread;  // nothing stands for the end
  bool stalled = false;
  std::function<void()> after_each_message = [] {};
  client::Picture picture;
  v1::PlayResponse last;
  std::size_t last_bytes = 0;
  std::optional<Ending> ending;
  std::string explanation;
  bool was_cut = false;

 private:
  void deliver() {
    if (unread.empty() || !std::exchange(reading_, false)) return;
    unread.front() ? gateway_.received(id, *unread.front()) : gateway_.received_all(id);
    unread.erase(unread.begin());
  }

  Gateway& gateway_;
  std::uint64_t last_sequence_ = 0;
  bool reading_ = false;
  bool writing_ = false;
};

struct Rig {
  explicit Rig(const GatewayLimits& limits = {})
      : gateway(world, runtime, store, roster, shards, limits) {
    gateway.accept_streams(true);
  }

  FakeClient& connect(const std::string& account = "tester") {
    clients.push_back(std::make_shared<FakeClient>(gateway));
    gateway.opened(clients.back()->id, clients.back(), account);
    runtime.advance();
    return *clients.back();
  }
  FakeClient& ask_to_join(const std::string& name) {
    FakeClient& client = connect();
    client.send_join(name);
    runtime.advance();
    return client;
  }
  AcceptedLogin last_login_as(std::int64_t login) const {
    const Mail mail = decode(*world, store.sent.back());
    return {mail.to_record, std::get<Login>(mail.message).ticket, login};
  }
  // What a sector confirms once the login is committed.
  Confirmations confirming(const AcceptedLogin& accepted,
                           std::vector<PlayerReceipt> receipts = {}) {
    PlayerRecord& record = roster.records.at(accepted.player);
    record.login = accepted.login;
    record.ticket = accepted.ticket;
    return {{accepted}, std::move(receipts), {record}};
  }
  // Takes the character all the way into the street.
  FakeClient& join(const std::string& name = "Ada", std::int64_t login = 1) {
    FakeClient& client = ask_to_join(name);
    gateway.confirm(confirming(last_login_as(login)));
    in_town.place(character(name), {street, {}}).login = login;
    step(in_town);
    return client;
  }
  void step(StageSector& sector) {
    gateway.publish(sector.step());
    runtime.advance(std::chrono::milliseconds(50));
  }
  // Long enough for whatever the gateway has to say without a frame.
  void settle() { runtime.advance(std::chrono::milliseconds(200)); }

  std::shared_ptr<const World> world = stage_world();
  ManualRuntime runtime;
  MailBag store;
  OpenRoster roster{*world};
  ShardLog shards;
  Gateway gateway;
  StageSector in_town{*world, town};
  StageSector in_wilds{*world, wilds};
  std::vector<std::shared_ptr<FakeClient>> clients;
  RecordId ada = character("Ada");
};

}  // namespace yonder::test
