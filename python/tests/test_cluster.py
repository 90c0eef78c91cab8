import contextlib
import itertools
import json
import os
import signal

import pytest
from distributed import Client, LocalCluster

import cubewright
from cubewright import BadInput, cluster
from cubewright.theory import Coset


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "protocol": "tcp://", "processes": True, "dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as local, Client(local) as client:
        yield client


def solves(state, answer):
    return cubewright.Cube(state).apply(answer).solved


def test_a_killed_worker_loses_and_repeats_nothing(client, states, tmp_path):
    workers, taken, journal = client.run(os.getpid), [], tmp_path / "journal"
    cubes = (taken.append(state) or state for state in states)
    results = cluster.solve_all(
        client, cubes, chunk=5, time=0.02, journal=journal, settings={"tables": "cached"}
    )
    answers = list(itertools.islice(results, 20))
    assert len(taken) <= 20 + 4 * 5
    busy = next(address for address, tasks in client.processing().items() if tasks)
    os.kill(workers[busy], signal.SIGKILL)
    answers += results
    assert all(solves(state, answer) for state, answer in zip(states, answers, strict=True))
    assert [json.loads(line)["cube"] for line in journal.read_text().splitlines()[1:]] == states
    client.wait_for_workers(2)
    assert workers[busy] not in client.run(os.getpid).values()


def test_a_restarted_driver_goes_on_from_its_journal(client, states, tmp_path):
    journal, cubes = tmp_path / "journal", ["R Q", *states[:30]]
    with contextlib.closing(cluster.solve_all(client, cubes, chunk=4, journal=journal)) as results:
        first = list(itertools.islice(results, 10))
    with journal.open("a") as file:
        file.write('{"cube": "cut sh')
    again = list(cluster.solve_all(client, cubes, chunk=4, journal=journal))
    assert (type(again[0]), again[0].kind, again[0].index) == (BadInput, "bad-move", 0)
    # An answer has its own timings, so these were not solved again.
    assert again[1:10] == first[1:]
    assert all(solves(state, answer) for state, answer in zip(cubes[1:], again[1:], strict=True))
    whole = journal.read_text()
    assert whole.count("\n") == 32
    for other, options in [(states, {}), (cubes, {"metric": "qtm"})]:
        with pytest.raises(BadInput, match="journal"):
            list(cluster.solve_all(client, other, journal=journal, **options))
    assert journal.read_text() == whole


def test_a_journal_has_one_writer_and_no_faults_of_the_workers(client, tmp_path):
    journal, cubes = tmp_path / "journal", tmp_path / "cubes.txt"
    cubes.write_text("Scrambles\nR\n\nU F")
    for fault, options in [("qtn", {"metric": "qtn"}), ("memory", {"settings": {"memory": "1M"}})]:
        with pytest.raises(BadInput, match=fault):
            list(cluster.solve_all(client, cubes, journal=journal, **options))
    first = cluster.solve_all(client, cubes, journal=journal, chunk=1)
    assert next(first).solution == "R'"
    with pytest.raises(cubewright.FileError, match="another batch"):
        next(cluster.solve_all(client, cubes, journal=journal))
    first.close()
    assert [str(a) for a in cluster.solve_all(client, cubes, journal=journal, metric=None)] == ["R'", "F' U'"]


def test_workers_keep_their_solvers(client, states):
    def made():
        return cubewright.solver._kept.cache_info().misses

    list(cluster.solve_all(client, states, chunk=5))
    before = client.run(made)
    list(cluster.solve_all(client, states, chunk=5))
    assert client.run(made) == before


def test_each_coset_that_is_given_out_is_recorded_once(client, states, monkeypatch):
    class Ledger:
        """Gives out a coset again, as a campaign does, when only those that are out are needed."""

        def __init__(self):
            self.waiting, self.out, self.recorded = states[:9], [], []

        def choose(self):
            if self.waiting:
                self.out.append(self.waiting.pop())
                return self.out[-1]
            return next(iter(self.out), None)

        def record(self, cube, bound, seconds):
            self.out.remove(cube)
            self.recorded.append(cube)

        def status(self):
            return sorted(self.recorded)

    monkeypatch.setattr(cluster, "_solve_coset", lambda *_: Coset({"bound": 20, "seconds": 1.0}))
    ledger = Ledger()
    assert len(cluster.run_campaign(client, ledger, count=2)) == 2
    assert cluster.run_campaign(client, ledger) == sorted(states[:9])


@pytest.mark.slow
def test_a_campaign_runs_on_the_workers_and_resumes(client, tmp_path):
    path = tmp_path / "campaign"
    assert cluster.run_campaign(client, cubewright.Campaign(path, 28), count=2).cosets_solved == 2
    campaign = cubewright.Campaign(path)
    standing = cluster.run_campaign(client, campaign)
    assert (standing.bound <= 28, standing.cosets_out, len(campaign.solved())) == (
        True,
        0,
        standing.cosets_solved,
    )
    assert campaign.verify(0).bound == standing.bound
