-- Most mail is for players and parties, and an id's top bits say which it is: 1 or 10. That spares
-- a look in every other table, for each piece of mail that waits, each time that a sector reads.
CREATE OR REPLACE VIEW deliveries AS
  SELECT mail.*,
         coalesce(to_sector, CASE to_record >> 58
           WHEN 1 THEN (SELECT sector FROM players WHERE id = to_record AND NOT arriving)
           WHEN 10 THEN (SELECT sector FROM parties WHERE id = to_record AND NOT arriving)
           ELSE (SELECT sector FROM records WHERE id = to_record AND NOT arriving LIMIT 1)
         END) AS sector
  FROM mail
  WHERE parked IS NULL;
