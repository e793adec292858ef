"""A real scheduler and worker processes, on loopback."""

import logging
import os
import signal

import pytest
from distributed import Client, LocalCluster

import affray
from affray import AffrayError, _version
from affray._batch.workers import base, cluster


def local_cluster(workers):
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": logging.CRITICAL}
    return LocalCluster(n_workers=workers, threads_per_worker=2, processes=True, **options)


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as workers, Client(workers, set_as_default=False) as client:
        yield client


def test_every_question_gets_the_local_answer(client, brawl, tmp_path):
    def both(function, *arguments, **options):
        here = function(brawl, *arguments, seed=1, **options)
        assert function(brawl, *arguments, seed=1, cluster=client, **options) == here

    both(affray.simulate, target_error=0.02)
    both(affray.sweep, {"creatures.thug.hp": [5, 9]}, 200)
    both(affray.weights, 200, stats=["hp"])
    both(affray.balance, "teams.red.units.thug", 100, target=0.7)
    for name, address in (("here.csv", None), ("there.csv", client.scheduler.address)):
        affray.simulate(brawl, 500, seed=1, out=tmp_path / name, cluster=address)
    assert (tmp_path / "here.csv").read_bytes() == (tmp_path / "there.csv").read_bytes()
    assert client.status == "running"


def test_a_tournament_with_a_bot_and_its_failure(client, brawl, tmp_path):
    bot = affray.Bot(lambda battle, creature: battle.suggest(creature) if battle.number < 9 else None)
    here = affray.tournament(brawl, ["brute", bot], 9, seed=1, workers=1)
    assert affray.tournament(brawl, ["brute", bot], 9, seed=1, cluster=client) == here
    with pytest.raises(affray.IllegalAction, match=r"(?s)in battle 9 .* keeps 9 battles"):
        affray.tournament(brawl, ["brute", bot], 40, cluster=client, out=tmp_path / "a.csv")


def test_a_setup_goes_along(client, brawl):
    def hurt(battle):
        with battle.world():
            battle.damage(0, 5)

    there = affray.simulate(brawl, 100, seed=1, setup=hurt, cluster=client)
    assert there == affray.simulate(brawl, 100, seed=1, setup=hurt, workers=1) != affray.simulate(brawl, 100, seed=1)


@pytest.mark.parametrize("name", ["__version__", "SIGNATURE"])
def test_a_worker_with_another_build_is_refused(client, brawl, monkeypatch, name):
    def claim(value):
        from affray import _version

        setattr(_version, name, value)

    [address, _], own = client.nthreads(), getattr(_version, name)
    try:
        client.run(claim, "0.0.1", workers=[address])
        with pytest.raises(AffrayError, match=rf"{address} has affray .*0\.0\.1.*, and this is .*{own}"):
            affray.simulate(brawl, 10, cluster=client)
        client.run(claim, own)
        monkeypatch.setattr(base, "LARGEST_CHUNK", 10)
        with pytest.raises(AffrayError, match=r"joined the cluster has affray .*0\.0\.2"):
            affray.simulate(brawl, 1000, cluster=client, progress=lambda _: client.run(claim, "0.0.2"))
    finally:
        client.run(claim, own)


def test_a_worker_killed_in_mid_run_changes_nothing(client, brawl, monkeypatch):
    victims = [next(iter(client.run(os.getpid).values()))]

    def kill_one(done):
        if 5000 < done < 15_000 and victims:
            os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

    monkeypatch.setattr(base, "LARGEST_CHUNK", 1000)
    result = affray.simulate(brawl, 40_000, seed=1, cluster=client, progress=kill_one)
    assert not victims and result == affray.simulate(brawl, 40_000, seed=1)


def test_a_cluster_that_cannot_be_used_is_refused(brawl, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with local_cluster(0) as empty:
        address = empty.scheduler_address
        with pytest.raises(AffrayError, match="no workers"):
            affray.simulate(brawl, 10, cluster=address)
    with pytest.raises(AffrayError, match="no Dask scheduler answers"):
        affray.simulate(brawl, 10, cluster=address)
    with pytest.raises(AffrayError, match="address or a distributed"):
        affray.simulate(brawl, 10, cluster=8786)


def test_a_lost_scheduler_is_an_error_that_keeps_the_finished_battles(brawl, tmp_path):
    with local_cluster(1) as doomed, pytest.raises(AffrayError, match="was lost"):
        address = doomed.scheduler_address
        affray.simulate(
            brawl, 10**9, seed=1, out=tmp_path / "a.csv", cluster=address, progress=lambda _: doomed.close()
        )
    assert affray.simulate(brawl, 5000, seed=1, out=tmp_path / "a.csv").resumed > 0


@pytest.mark.filterwarnings("ignore:the cluster")
@pytest.mark.parametrize("given", ["address", "cluster"])
def test_an_adaptive_cluster_may_start_empty(given, brawl, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 60)
    with local_cluster(0) as adaptive:
        adaptive.adapt(minimum=0, maximum=1, interval="100ms")
        there = affray.simulate(
            brawl, 50, seed=1, cluster=adaptive.scheduler_address if given == "address" else adaptive
        )
    assert there == affray.simulate(brawl, 50, seed=1)


def test_a_worker_that_is_on_its_way_is_waited_for(brawl, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0)
    with local_cluster(0) as slow, Client(slow, set_as_default=False) as client:
        slow.scale(1)
        with pytest.warns(UserWarning, match="waiting for it"):
            assert affray.simulate(brawl, 50, seed=1, cluster=client).battles == 50
