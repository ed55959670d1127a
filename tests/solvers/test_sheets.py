"""A user's own sheet of algorithms, in the forms that people keep it."""

import csv

import hand_oracle as hand
import oracle
import pytest
from support import outside, random_cubes

import untwist
from untwist import Alg, InputError
from untwist.search.cube3.positions import as_alg
from untwist.solvers.speedcubing.algorithm_sheets import read_sheet

# None of these is in the package's own sheet.
SUNE = "L U L' U L U2 L'"
T_PERM = "L' U' L U L F' L2 U L U L' U' L F"
BOTH = {"OLL 27": SUNE, "PLL T": T_PERM}


def read(text):
    algorithms = read_sheet(text).items()
    return {str(case): str(as_alg(each.moves)) for case, each in algorithms if case.step != "CMLL"}


@pytest.fixture
def solve(tmp_path):
    def call(cube, text, method="cfop", encoding="utf-8"):
        (tmp_path / "sheet").write_text(text, encoding=encoding)
        return untwist.solve(cube, method=method, algorithms=tmp_path / "sheet")

    return call


@pytest.mark.parametrize(
    "form",
    [
        "OLL 27: {0}\nPLL T: {1}",
        "oll27 = {0}\nT-Perm - {1}  // fast, from a friend",
        "My algs\n\nOLL\n27. {0}\n\nPLLs\nT {1}",
        "Sune: {0} // the inverse of OLL 26\nT: {1}",
        "Sune {0}\nT perm {1} (learned)",
        "1. {0}\n2. {1}",
        "OLL #27 (Sune)\n{0}\n\nT permutation\n{1}",
        "{0}  # Sune\n{1}  # T",
        "# my sheet, with notes\n* OLL 27: y2 {0} U\n* T: (U') {1} U2",
        "set,case,group,algorithm\nOLL,27,L,{0}\nPLL,T,Adjacent,{1}\nPLL,Y,Diagonal,",
        "#;Name;Setup;Alg;Moves (HTM)\n1;OLL 27;R U R' U';{0};7\n2;T;F R U';{1};14",
        "Alg\tCase\n{0}\tOLL 27\n{1}\tT perm",
        "OLL\t\tPLL\t\n27\t{0}\tT\t{1}",
        '"case","algs"\n"OLL 27","{0}\nR U R\' U R U2 R\'"\n"T","{1}"',
        "| Case | Algorithm |\n|---|---|\n| **OLL 27** | {0} |\n| T perm | {1} |",
        "| OLL 27 | {0}<br>R U R' U R U2 R' |\n| T perm | <code>{1}</code> |",
        '<h2>OLL</h2>\n<table><tr>\n<td>27</td><td class="alg">{0}</td>\n</tr></table>\n'
        "<h2>PLL</h2><table><tr><td>T<td><b>{1}</b></table>",
        "<style>td {{ x: R U F }}</style><table><tr><th><th>Setup<th>Alg<tr><td>Sune<td>R U R' U'"
        "<td><p>{0}</p><p>R U R&#39; U R U2 R&rsquo;</p><tr><td>T<td><td>{1}</table>",
        "<ul><li>OLL&nbsp;27: {0}<li><a href='a b'>T perm</a>: {1}</ul><!-- F R U -->",
        "Sune in <L,U>: {0}\nT: {1}",
        "OLL 27: {0} / R U R' U R U2 R'\nOLL 27: R U R' U R U2 R'\nT: {1}",
        "F2L\n4: R U R'\nOLL\n27: {0}\nZBLL T 1: R U R' U'\nT perm: {1}",
    ],
)
def test_sheets_as_people_keep_them(form):
    assert read(form.format(SUNE, T_PERM)) == BOTH


@pytest.mark.parametrize(
    "written",
    ["(L U L’ U) (L U2' L′)", "LUL'ULU2L'", "L, U, L', U, L, U2, L'", "[L: U] U [L: U2]"],
)
def test_moves_as_people_write_them(written):
    assert read(f"OLL 27: {written}") == read(f"OLL 27,{written}") == {"OLL 27": SUNE}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"OLL 26: {SUNE}", "the algorithm for OLL 26, L U L' U L U2 L', solves OLL 27 instead"),
        (f"learned\t{SUNE}\t26\tOLL", "for OLL 26, .* solves OLL 27 instead"),
        (f"Ua: {T_PERM}", "for PLL Ua, .* solves PLL T instead"),
        (f"F perm {SUNE}", "for PLL F, .* solves OLL 27 instead"),
        (f"CMLL Pi X: {SUNE}", "for CMLL Pi X, .* solves CMLL Sune Left Bar instead"),
        ("OLL 27: R U R' U'", "for OLL 27, .* breaks the first two layers: it moves FR, DRF"),
        ("CMLL Sune X: R U R' U'", "breaks the two blocks"),
        ("OLL 27: (R U R' U')6", "leaves the top layer as it was"),
        ("OLL 27: R U Q' U R U2 R'", "for OLL 27, .* cannot be read: there is no move Q"),
        ("OLL 27: (R U R' U R U2 R'", "cannot be read: the bracket"),
        ("OLL 27: RUQ'URU2R'", "for OLL 27, .* cannot be read"),
        ("OLL 27: R U", "for OLL 27, R U, breaks"),
        ("OLL 27: (R U R' U')600", "past the limit of 100 moves"),
        (f"OLL 58: {SUNE}", "there is no case 'OLL 58'"),
        (f"Q perm: {T_PERM}", "there is no case 'Q perm'"),
    ],
)
def test_a_faulty_line_is_named_with_what_it_really_does(line, message):
    with pytest.raises(InputError, match=f"^line 3 of the sheet: .*{message}"):
        read_sheet(f"OLL 27: {SUNE}\n\n{line}")


@pytest.mark.parametrize("form", ["Ab: {}", "Ab,{}", "{}"])
def test_a_set_up_with_no_brackets_is_no_label(form):
    algorithm = "x R2: [D2, R U R']"
    assert read(form.format(algorithm)) == {"PLL Ab": "x R2 D2 R U R' D2 R U' R' R2 x'"}


def test_a_fault_in_html_has_its_line_in_the_source():
    with pytest.raises(InputError, match=r"^line 4 of the sheet: .* solves OLL 27 instead"):
        read_sheet(f"<html>\n<table>\n<tr>\n<td>OLL 26</td>\n<td>{SUNE}</td></tr></table>")


def test_a_stray_quote_does_not_swallow_the_rows_after_it():
    with pytest.raises(InputError, match=r"^line 3 of the sheet: .* solves OLL 27 instead"):
        read_sheet(f'T,{T_PERM},"fast\n\nOLL 26,{SUNE}')


def test_several_faults_are_reported_at_once():
    with pytest.raises(InputError, match="not checked") as caught:
        read_sheet("OLL 1: R U R' U'\n" * 1000)
    assert str(caught.value).count("of the sheet") == 10


def test_a_sheet_past_a_limit_is_refused():
    for text in ("[," * 100_000, "OLL\n" * 100_000, f"{SUNE}," * 250 + "\n" + f"{SUNE}\n" * 4900):
        with pytest.raises(InputError, match="past the limit"):
            read_sheet(text)


def test_a_sheet_replaces_its_own_cases_and_no_others(solve):
    cube = oracle.play(Alg(T_PERM) + Alg(SUNE).inverse())
    usual = untwist.solve(cube, method="cfop").phases
    own = solve(cube, f"OLL 27: {SUNE}\r\n", encoding="utf-16").phases
    assert (str(own[5].moves), own[5].case) == (SUNE, usual[5].case)
    assert own[5].moves != usual[5].moves
    assert str(usual[6].moves).strip("U2' ") in str(own[6].moves)


@pytest.mark.parametrize(
    ("method", "moves"),
    [
        ("cfop", "x L B L' B L B2 L'"),  # it ends tilted
        ("cfop", "L U L' Dw F U2 F'"),  # it ends spun
        ("cfop", "Rw B Rw' U Rw B2 Rw'"),
        ("roux", "L U L' U L U2 L' M"),
        ("roux", "x L B L' B L B2 L'"),
        ("roux", "L U L' Dw F U2 F'"),
    ],
)
def test_an_algorithm_may_leave_the_cube_held_another_way(solve, method, moves):
    for turns in range(4):
        cube = oracle.play(Alg(T_PERM) * (method == "cfop") + Alg(SUNE).inverse() + "U " * turns)
        solution = solve(cube, moves, method)
        assert moves in str(solution)
        assert hand.is_solved(hand.play(solution, cube))


def test_a_sheet_with_nothing_for_the_method_is_refused(solve):
    for text, method in (("", "cfop"), ("a list\nof chores", "roux"), (f"T: {T_PERM}", "roux")):
        with pytest.raises(InputError, match="the sheet has no algorithm for"):
            solve("R", text, method)


@pytest.mark.slow
def test_a_published_sheet_is_read_whole(solve):
    text = outside("named-cases.tsv").read_text(encoding="utf-8")
    rows = csv.reader(text.splitlines(), delimiter="\t")
    assert len(read_sheet(text)) == sum(row[0] in ("OLL", "PLL", "CMLL") for row in rows) == 120
    for cube in random_cubes(5):
        for method in ("cfop", "roux"):
            assert hand.is_solved(hand.play(solve(cube, text, method), cube))
