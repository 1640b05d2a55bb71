#include <gmock/gmock.h>

#include <condition_variable>
#include <future>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "server/link/grpc/grpc_network.h"
#include "server/security/guard.h"
#include "server/security/trial_keys.h"
#include "tests/support/files.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;
using security::Guard;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Inbox : public Receiver {
 public:
  void received(const std::string& message) override {
    if (thawed.valid()) thawed.wait();
    change([&] { messages_.push_back(message); });
  }
  void closed(const std::string& why) override {
    change([&] { why_ = why; });
  }
  void accept(std::shared_ptr<Pipe> pipe) {
    change([&] { pipe_ = std::move(pipe); });
  }

  // Each waits for what it returns.
  std::vector<std::string> messages(std::size_t count) {
    const auto lock = wait([&] { return messages_.size() >= count || why_; });
    return messages_;
  }
  std::string why_closed() {
    const auto lock = wait([&] { return why_.has_value(); });
    return why_.value_or("it is open");
  }
  std::shared_ptr<Pipe> pipe() {
    const auto lock = wait([&] { return pipe_ != nullptr; });
    return pipe_;
  }

  std::shared_future<void> thawed;  // it reads nothing until then

 private:
  void change(const auto& how) {
    const std::scoped_lock lock(mutex_);
    how();
    changed_.notify_all();
  }
  std::unique_lock<std::mutex> wait(const auto& until) {
    std::unique_lock lock(mutex_);
    EXPECT_TRUE(changed_.wait_for(lock, 60s, until));
    return lock;
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::string> messages_;
  std::optional<std::string> why_;
  std::shared_ptr<Pipe> pipe_;
};

struct Ends {
  Ends(const Guard& shards, const Guard& gateways, std::size_t most_unsent = max_unsent_bytes)
      : shard(shards, "127.0.0.1:0", most_unsent), gateway(gateways, "") {}

  std::string address() const { return "127.0.0.1:" + std::to_string(shard.port()); }
  std::shared_ptr<Pipe> connect() {
    shard.listen([inbox = at_shard](std::shared_ptr<Pipe> pipe, const std::string&) {
      inbox->accept(std::move(pipe));
      return inbox;
    });
    return gateway.dial(address(), at_gateway);
  }

  std::shared_ptr<Inbox> at_shard = std::make_shared<Inbox>();
  std::shared_ptr<Inbox> at_gateway = std::make_shared<Inbox>();
  GrpcNetwork shard;
  GrpcNetwork gateway;
};

struct Keyed {
  explicit Keyed(std::set<security::Port> tls) {
    security::make_trial_keys(folder.path(), {});
    guard.emplace(security::Settings{.keys_folder = folder.path(), .tls = std::move(tls)});
  }
  ScratchDir folder;
  std::optional<Guard> guard;
};

TEST(GrpcNetwork, CarriesMessagesInOrderBothWaysUntilItIsClosed) {
  const Guard open;
  Ends ends(open, open);
  std::vector<std::string> sent{"", std::string(5'000'000, '\xff')};
  for (int number = 0; number < 5000; ++number) sent.push_back(std::to_string(number));
  const auto pipe = ends.connect();
  for (const std::string& message : sent) pipe->send(message);
  EXPECT_TRUE(ends.at_shard->messages(sent.size()) == sent);
  for (const std::string& message : sent) ends.at_shard->pipe()->send(message);
  EXPECT_TRUE(ends.at_gateway->messages(sent.size()) == sent);

  pipe->send("last");
  pipe->close();
  pipe->send("too late");
  ends.at_shard->why_closed();
  ends.at_gateway->why_closed();
  EXPECT_EQ(ends.at_shard->messages(0).back(), "last");
}

TEST(GrpcNetwork, ShuttingDownDeliversWhatWasSent) {
  const Guard open;
  Ends ends(open, open);
  ends.connect();
  ends.at_shard->pipe()->send("moving");
  ends.shard.shut_down();
  ends.at_gateway->why_closed();
  EXPECT_THAT(ends.at_gateway->messages(1), ElementsAre("moving"));
}

TEST(GrpcNetwork, APipeThatNobodyReadsBreaksAtItsBound) {
  const Guard open;
  Ends ends(open, open, 1'000'000);
  std::promise<void> thaw;
  ends.at_gateway->thawed = thaw.get_future();
  ends.connect();
  const auto pipe = ends.at_shard->pipe();
  for (int times = 0; times < 1000; ++times) pipe->send(std::string(100'000, '.'));
  EXPECT_THAT(ends.at_shard->why_closed(), HasSubstr("more than 1000000 bytes"));
  thaw.set_value();
  ends.at_gateway->why_closed();
}

TEST(GrpcNetwork, DiallingAShardThatIsNotListeningYetFailsAndCanBeTriedAgain) {
  const Guard open;
  Ends ends(open, open);
  const auto early = std::make_shared<Inbox>();
  ends.gateway.dial(ends.address(), early)->send("hello");
  EXPECT_THAT(early->why_closed(), HasSubstr("starting"));
  ends.connect()->send("hello");
  EXPECT_THAT(ends.at_shard->messages(1), ElementsAre("hello"));
}

TEST(GrpcNetwork, SharesItsPortWithNobody) {
  const Guard open;
  const Ends ends(open, open);
  EXPECT_THROW(GrpcNetwork(open, ends.address()), std::runtime_error);
}

TEST(GrpcNetwork, LinksOnlyWithTheRightSecret) {
  const Keyed ours({});
  const Keyed theirs({});
  const Guard none;
  for (const Guard* wrong : {&*theirs.guard, &none}) {
    Ends ends(*ours.guard, *wrong);
    ends.connect()->send("hello");
    EXPECT_THAT(ends.at_gateway->why_closed(), StartsWith(std::string(secret_refused)));
    EXPECT_THAT(ends.at_shard->messages(0), ElementsAre());
  }
  Ends ends(*ours.guard, *ours.guard);
  ends.connect()->send("hello");
  EXPECT_THAT(ends.at_shard->messages(1), ElementsAre("hello"));
}

TEST(GrpcNetwork, WithTlsLinksOnlyToAShardThatItsAuthoritySigned) {
  const Keyed ours({security::Port::link});
  const Keyed theirs({security::Port::link});
  Ends wrong(*theirs.guard, *ours.guard);
  wrong.connect()->send("hello");
  EXPECT_THAT(wrong.at_gateway->why_closed(), HasSubstr("handshake"));
  Ends right(*ours.guard, *ours.guard);
  right.connect()->send("hello");
  EXPECT_THAT(right.at_shard->messages(1), ElementsAre("hello"));
}

}  // namespace
}  // namespace yonder::test
