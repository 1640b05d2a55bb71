-- What is left of the transfers that were removed, so that the audit and the totals still add up.

-- What they gave each holder, less what they took. A row that comes to nothing is deleted.
CREATE TABLE pruned_holdings (
  holder bigint NOT NULL,
  item   text NOT NULL,
  count  numeric NOT NULL,
  PRIMARY KEY (holder, item)
);

CREATE TABLE pruned_flows (
  item   text NOT NULL,
  sort   text NOT NULL,  -- 'source' or 'sink'
  reason text NOT NULL,
  count  numeric NOT NULL,
  PRIMARY KEY (item, sort, reason)
);

-- Pruning walks these. An id's top bits are its type, and 1 is a player.
CREATE INDEX ON deaths (at) WHERE victim >> 58 = 1;
CREATE INDEX ON acts (at);
CREATE INDEX ON grants (act);
