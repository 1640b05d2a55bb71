#include "server/link/shares.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <string>
#include <utility>

#include "server/link/messages.h"
#include "sim/sector/sector.h"
#include "sim/state/sector_state.h"
#include "sim/state/world.h"

namespace yonder::link {
namespace {

RecordId player_of(const auto& item) {
  return item.player;
}
RecordId player_of(const Question& question) {
  return question.asked.player;
}
RecordId player_of(const PlayerRecord& character) {
  return character.id;
}

// The lists whose every item is for one player.
void for_private_lists(const Frame& /*of*/, const auto& visit) {
  visit(&Frame::players);
  visit(&Frame::queue);
  visit(&Frame::gone);
  visit(&Frame::refusals);
  visit(&Frame::lines);
  visit(&Frame::questions);
  visit(&Frame::closed_questions);
  visit(&Frame::contents);
  visit(&Frame::trades);
}

void for_private_lists(const Confirmations& /*of*/, const auto& visit) {
  visit(&Confirmations::logins);
  visit(&Confirmations::receipts);
  visit(&Confirmations::characters);
}

template <class Whole>
Whole private_share(const Whole& whole, const Listener& listener) {
  Whole share;
  if (listener.followed.empty()) return share;
  for_private_lists(whole, [&](auto list) {
    std::ranges::copy_if(whole.*list, std::back_inserter(share.*list), [&](const auto& item) {
      return listener.followed.contains(player_of(item));
    });
  });
  return share;
}

Frame share_without_cells(const Frame& frame, const Listener& listener) {
  Frame share = private_share(frame, listener);
  share.sector = frame.sector;
  share.tick = frame.tick;
  share.time = frame.time;
  share.tempo_percent = frame.tempo_percent;
  share.announcements = frame.announcements;
  const auto is_followed = [&](RecordId hearer) { return listener.followed.contains(hearer); };
  for (const ChatLine& line : frame.chat) {
    if (std::ranges::none_of(line.hearers, is_followed)) continue;
    std::erase_if(share.chat.emplace_back(line).hearers, std::not_fn(is_followed));
  }
  return share;
}

// A cell that is portrayed still has this tick's blows to show.
std::vector<CellChanges> portray(const Frame& frame, const Sector& sector,
                                 std::span<const CellKey> cells) {
  if (cells.empty()) return {};
  std::vector<CellChanges> portraits = sector.portray(cells);
  for (const CellChanges& changes : frame.cells) {
    if (changes.strikes.empty()) continue;
    const auto portrait = std::ranges::find(portraits, changes.cell, &CellChanges::cell);
    if (portrait != portraits.end()) portrait->strikes = changes.strikes;
  }
  return portraits;
}

// Each is encoded when the first gateway wants it.
class EncodedCells {
 public:
  explicit EncodedCells(std::span<const CellChanges> cells) : cells_(cells), bytes_(cells.size()) {}

  void append_to(std::string& message, const auto& is_wanted) {
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      if (!is_wanted(cells_[index].cell)) continue;
      if (bytes_[index].empty()) bytes_[index] = write_cell(cells_[index]);
      message += bytes_[index];
    }
  }

 private:
  std::span<const CellChanges> cells_;
  std::vector<std::string> bytes_;
};

}  // namespace

std::vector<RecordId> players_concerned(const News& news) {
  std::vector<RecordId> players;
  const auto add_from = [&](const auto& whole) {
    for_private_lists(whole, [&](auto list) {
      for (const auto& item : whole.*list) players.push_back(player_of(item));
    });
  };
  add_from(news.confirmations);
  if (!news.frame) return players;
  add_from(*news.frame);
  for (const ChatLine& line : news.frame->chat)
    players.insert(players.end(), line.hearers.begin(), line.hearers.end());
  return players;
}

void Shares::send(const News& news, std::span<const Listener> listeners) const {
  for (const Listener& listener : listeners) {
    const News share{.sector = news.sector,
                     .epoch = news.epoch,
                     .condition = news.condition,
                     .confirmations = private_share(news.confirmations, listener),
                     .roll = news.roll};
    if (share.condition || share.roll || !share.confirmations.empty())
      listener.pipe->send(write_news(world_, share));
  }
}

void Shares::send(const News& news, std::span<const Listener> listeners, const Sector& sector) {
  std::erase_if(interests_, [&](const auto& entry) {
    return std::ranges::find(listeners, entry.first, &Listener::seat) == listeners.end();
  });
  struct Draft {
    const Listener& listener;
    const Interest& interest;
    std::shared_ptr<const Frame> frame;
    std::vector<CellKey> gained;
  };
  const Frame& whole = *news.frame;
  std::vector<Draft> drafts;
  drafts.reserve(listeners.size());
  std::vector<CellKey> gained_by_any;
  for (const Listener& listener : listeners) {
    auto frame = std::make_shared<Frame>(share_without_cells(whole, listener));
    Interest& interest = interests_[listener.seat];
    Interest::Shift shift =
        interest.update(world_.atlas, frame->players, whole.tick, listener.fresh_starts);
    frame->forgotten = std::move(shift.forgotten);
    gained_by_any.insert(gained_by_any.end(), shift.gained.begin(), shift.gained.end());
    drafts.push_back({listener, interest, std::move(frame), std::move(shift.gained)});
  }

  const std::vector<CellChanges> portrayed = portray(whole, sector, gained_by_any);
  EncodedCells portraits(portrayed);
  EncodedCells changes(whole.cells);
  for (const Draft& draft : drafts) {
    const auto is_new = [&](CellKey cell) {
      return std::ranges::binary_search(draft.gained, cell);
    };
    std::string cells;
    changes.append_to(cells,
                      [&](CellKey cell) { return draft.interest.has(cell) && !is_new(cell); });
    portraits.append_to(cells, is_new);
    if (cells.empty() && draft.frame->empty() && !news.roll) continue;
    const News share{
        .sector = news.sector, .epoch = news.epoch, .frame = draft.frame, .roll = news.roll};
    draft.listener.pipe->send(write_news(world_, share) + cells);
  }
}

Frame with_every_cell(Frame frame, const Sector& sector) {
  const SectorState& state = sector.state();
  std::vector<CellKey> cells = sector.near_cells();
  for (const Body& body : state.bodies)
    cells.push_back(cell_at(state.now.world.atlas, body.location));
  frame.cells = portray(frame, sector, cells);
  return frame;
}

}  // namespace yonder::link
