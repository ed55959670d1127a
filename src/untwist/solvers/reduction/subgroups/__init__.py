"""One machine for every table-driven stage of a big cube's reduction.

A stage is data (`beam_stage`): its moves, some coordinates (`word_coordinates`) that are read from
orbits of stickers (`slot_orbits`), and tables of distances over them (`beam_tables`). `beam_search`
solves any stage, `stage_chain` leads many cubes through a list of them, and `tabled_reduction`
finishes the best of those as a 3x3x3.
"""
