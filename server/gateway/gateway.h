// A gateway holds clients' streams and owns no world state. It passes their commands to sectors,
// mirrors the cells that sectors publish, and cuts each player's view from that mirror.
//
// Any thread may call. Calls return at once, and the work happens on the gateway's own lane.
#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "persistence/roster.h"
#include "persistence/store.h"
#include "server/gateway/connection.h"
#include "server/gateway/figures.h"
#include "server/gateway/limits.h"
#include "server/link/link.h"
#include "server/runtime/runtime.h"

namespace yonder {

class Switchboard;

// Stop the runtime before destroying it.
class Gateway : public GatewayLink {
 public:
  Gateway(std::shared_ptr<const World> world, Runtime& runtime, Store& store, Roster& roster,
          ShardLink& shards, const GatewayLimits& limits = {});
  ~Gateway() override;

  void publish(std::shared_ptr<const Frame> frame) override;
  void confirm(Confirmations confirmations) override;
  void report(SectorRef sector, SectorCondition condition) override;
  void call_roll(RollCall roll) override;
  void cannot_serve(Stranger stranger) override;
  void adopt(std::shared_ptr<const World> world) override;

  // For transports, which take an id first so that they have it before the gateway calls them.
  StreamId new_stream_id() { return ++last_stream_id_; }
  void opened(StreamId stream, std::shared_ptr<Connection> connection, std::string account);
  void received(StreamId stream, std::string message);
  void received_all(StreamId stream);
  void written(StreamId stream);
  void closed(StreamId stream);

  // It starts by refusing new streams, as unavailable. Those that are open go on either way.
  void accept_streams(bool accepting);
  // For when no shard will be left. The streams stay, to carry the last receipts.
  void log_everyone_out();
  // Ends each stream as unavailable, once it has been told what it is owed. Nobody is logged out,
  // so clients can resume at another gateway. After either of these two, it takes no new stream.
  void end_streams();

  // These two are a moment behind. The second counts each login until its logout is seen through.
  std::size_t open_streams() const;
  std::size_t logged_in() const;
  GatewayFigures figures() const;

 private:
  std::shared_ptr<Lane> lane_;
  std::unique_ptr<Switchboard> switchboard_;
  std::atomic<StreamId> last_stream_id_ = 0;
};

}  // namespace yonder
