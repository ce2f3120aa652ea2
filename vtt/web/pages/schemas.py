from combat.table.engine.schemas import shape_of as shape_of
