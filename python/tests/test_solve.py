import doctest
import pickle
import signal
import subprocess
import sys
import threading
import typing
from pathlib import Path

import numpy as np
import pytest

import cubewright
from cubewright import BadInput, Cube, NoAnswer, Unsolvable, kociemba

SOLVED = "".join(face * 9 for face in "URFDLB")
SUPERFLIP = "R L U2 F U' D F2 R2 B2 L U2 F' B' U R2 D F2 U R2 U"
MISREAD = "gboywgyoworbyrobywowbyggwbrroyryowoorbgworrbgywygbggwb"


def test_an_answer_has_typed_fields_and_survives_pickling():
    answer = cubewright.solve(SUPERFLIP, method="m2", metric=None)
    assert cubewright.apply(f"{SUPERFLIP} {answer}") == SOLVED
    assert (answer.optimal, answer.solutions, answer.notes, answer.memo.parity) == (False, None, [], False)
    assert answer.stages[0].moves
    assert pickle.loads(pickle.dumps(answer)) == answer
    with pytest.raises(AttributeError, match="lenght"):
        _ = answer.lenght


def test_options_reach_the_solver():
    assert cubewright.solve("R U F", target=Cube("R"), max_length=np.int64(2)).solution == "F' U'"
    assert cubewright.solve("R2 L", cost=(2, 3, 2)).cost == 3
    assert len(cubewright.solve("U2 D2 F2 B2 R2 L2", solutions="all").solutions) == 6
    assert cubewright.solve("2R", size=4, output="santa", metric="ssqtm").solution == "-r1"


def test_the_stubs_name_every_option():
    with pytest.raises(BadInput, match="unknown field") as raised:
        cubewright.solve("R", nonsense=1)
    known = set(str(raised.value).split("`")[3::2]) - {"cube"}
    assert known == set(cubewright.options.Solving.__annotations__)


def test_errors_are_exceptions_of_their_kind():
    with pytest.raises(Unsolvable, match="U8 should be r") as raised:
        cubewright.solve(MISREAD)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.kind, copy.stickers, copy.facelets) == ("colour-count", [7], MISREAD)
    with pytest.raises(ValueError, match="Q"):
        cubewright.solve("R Q")
    with pytest.raises(NoAnswer):
        cubewright.solve("R U", max_length=1)
    with pytest.raises(BadInput, match="max_length"):
        cubewright.solve("R", max_length=-1)
    with pytest.raises(OSError, match="nowhere"):
        cubewright.santa_score(Path("nowhere.csv"), "nowhere.csv")
    for wrong in [None, 3, [0.5] * 54]:
        with pytest.raises(TypeError):
            cubewright.solve(wrong)


def test_batches_take_lists_and_arrays(states):
    digits = np.array([["URFDLB".index(face) for face in state] for state in states])
    forms = [
        states,
        iter(states),
        np.array(states),
        np.array(states, "S"),
        digits,
        digits + 10,
        digits.tolist(),
    ]
    for form in [*forms, digits.reshape(-1, 6, 3, 3).astype("float32"), list(digits), map(Cube, states)]:
        answers = cubewright.solve_all(form)
        assert [cubewright.apply(a.solution, s) for a, s in zip(answers, states, strict=True)] == [
            SOLVED
        ] * 200
    assert cubewright.solve_all(np.zeros((0, 54))) == []
    with pytest.raises(TypeError):
        cubewright.solve_all("R U")


def test_a_file_is_read_as_the_command_line_reads_it(tmp_path):
    path = tmp_path / "cubes.txt"
    path.write_bytes(b"\xef\xbb\xbfScrambles\r\nR U\r\n\r\n# harder\r\nF2\r\n")
    with path.open(encoding="utf-8") as text, path.open("rb") as binary:
        for form in [path, text, binary]:
            assert [answer.solution for answer in cubewright.solve_all(form)] == ["U' R'", "F2"]
    with pytest.raises(BadInput, match="9 numbers"):
        cubewright.solve_all(np.zeros((6, 3, 3)))


def test_functions_can_be_sent_to_other_processes():
    assert pickle.loads(pickle.dumps(cubewright.solve))("R").solution == "R'"


def test_a_bad_cube_loses_no_other_answer():
    with pytest.raises(Unsolvable, match="cube 1: ") as raised:
        cubewright.solve_all(["R", MISREAD, "U"])
    assert (raised.value.index, raised.value.results[2].solution) == (1, "U'")
    assert cubewright.solve_all(["R Q", "U"], errors="return")[0].kind == "bad-move"


def test_a_cube_turns_and_draws_itself():
    cube = Cube("Rw U", size=4)
    assert (cube.size, cube.solved, cube.apply(cube.solve()).solved) == (4, False, True)
    assert cube._repr_svg_().count("<svg") == 1
    assert {cube, eval(repr(cube))} == {cube}


def test_other_threads_run_during_a_search():
    reported, ran = threading.Event(), threading.Event()
    solver = cubewright.Solver(
        tables="cached", progress=lambda step, _: "searching" in step and reported.set()
    )
    timed = threading.Thread(target=lambda: (solver.solve(SUPERFLIP, time=2), ran.set()))
    timed.start()
    assert reported.wait(60)
    assert not ran.is_set()
    timed.join()


@pytest.mark.parametrize(
    "call",
    ["solve(hard, max_length=18)", "solve_all(['R', hard, hard], max_length=18)", "inspect(hard)"],
)
def test_ctrl_c_interrupts_and_the_solver_goes_on(call):
    program = f"""
import cubewright, signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background starts with it ignored.
hard = {SUPERFLIP!r}
solver = cubewright.Solver(tables="cached", progress=lambda step, _: "search" in step and print(flush=True))
try:
    solver.{call}
except KeyboardInterrupt:
    print(solver.solve("R").solution)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True) as child:
        try:
            child.stdout.readline()
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0].strip() == "R'"
        finally:
            child.kill()


def test_an_exception_from_progress_ends_the_solve():
    def refuse(step, _):
        if "search" in step:
            raise LookupError(step)

    with pytest.raises(LookupError, match="search"):
        cubewright.Solver(tables="cached", threads=1, progress=refuse).solve(SUPERFLIP, max_length=18)


def test_the_drop_in_solves_and_refuses_as_it_should(states):
    assert kociemba.solve(SOLVED + "\n") == ""
    assert len(kociemba.solve(states[0]).split(" ")) <= 20
    assert cubewright.apply(kociemba.solve(states[0], states[1]), states[0]) == states[1]
    near = cubewright.apply("R U F")
    assert kociemba.solve(cubestring=near, max_depth=3) == "F' U' R'"
    for bad in [
        ("RU",),
        ("R2U2" * 13 + "R2",),
        (MISREAD,),
        (near, MISREAD),
        (near, cubewright.apply("x")),
        (near, None, 2),
        (None,),
    ]:
        with pytest.raises(ValueError, match=r"stickers|centres|no solution"):
            kociemba.solve(*bad)


def test_every_field_of_the_json_has_a_type(tmp_path):
    solver = cubewright.Solver(threads=2, memory="256M", folder=tmp_path)
    sheet = tmp_path / "puzzles.csv"
    start, goal = (solver.apply(moves, size=2, output="santa") for moves in ["R", ""])
    sheet.write_text(
        f"id,puzzle_type,solution_state,initial_state,num_wildcards\n0,cube_2/2/2,{goal},{start},0\n"
    )
    census, estimate = solver.census("2x2x2", maxima=True, depth=3), solver.estimate(metric="qtm")
    assert [row.positions for row in census.rows] == [1, 9, 54, 321]
    assert estimate.rows[-1].sequences > 2**64
    score = solver.santa_solve(sheet, tmp_path / "out.csv", time=0.01)
    assert (score.total, solver.santa_score(sheet, tmp_path / "out.csv")) == (1, score)
    assert solver.convert("R U", "santa", inverse=True, mirror="rl") == "-d2.-r2"

    def check(record):
        assert set(record.to_dict()) <= set(typing.get_type_hints(type(record))), record
        for value in (getattr(record, name) for name in record.to_dict()):
            for item in value if isinstance(value, list) else [value]:
                assert not isinstance(item, dict)
                if hasattr(item, "to_dict"):
                    check(item)

    records = [
        census,
        estimate,
        score,
        solver.inspect("R U"),
        solver.bound("thistlethwaite"),
        solver.check("R"),
    ]
    records += [solver.measure("R"), solver.show("R"), solver.solve("R U F", method="m2"), *solver.moves(2)]
    records += [cubewright.solve("Rw U", size=4), *solver.timeline(), *solver.list_tables(verify=True)]
    for record in records:
        check(record)
    assert solver.build_tables()[0] in solver.clear_tables()
    assert solver.list_tables() == []


def test_the_examples_in_the_docs_hold():
    names = {"solve": cubewright.solve}
    modules = [
        doctest.testmod(module, extraglobs=names)
        for module in [cubewright, cubewright.solver, cubewright.cube]
    ]
    page = doctest.testfile(str(Path(__file__).parents[2] / "docs" / "python.md"), module_relative=False)
    for result in [*modules, doctest.testmod(kociemba), page]:
        assert result.attempted > 0
        assert result.failed == 0
