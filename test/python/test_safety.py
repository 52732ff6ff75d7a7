"""Lifetimes, threads, progress and interrupts."""

import copy
import gc
import multiprocessing
import os
import random
import signal
import subprocess
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from samples import collada, start_python

import daekit
from daekit import collada as c


def reuse_memory():
    gc.collect()
    return [daekit.read_document(collada().replace(b"0 0 0 1 0 0 0 1 0", b"7 " * 9)).find("a") for _ in range(20)]


def test_a_view_outlives_all_that_it_came_from():
    document = daekit.read_document(collada())
    scene = document.load()
    values, link = document.find("a").values[3:], scene.links["n"]
    positions = link.widgets[0].mesh.positions.T
    document.find("a").values = [1]
    document.root.library_geometries.clear()
    del document, scene
    reuse_memory()
    assert link.pose[3, 3] == 1
    del link
    reuse_memory()
    assert (values.tolist(), positions.tolist()) == ([1, 0, 0, 0, 1, 0], [[0, 1, 0], [0, 0, 1], [0, 0, 0]])


def test_nesting_past_the_limit_is_refused():
    document = daekit.read_document(collada())
    node = document.find("n")
    for _ in range(20_000):
        node.node.append(node := c.node_type())
    with pytest.raises(daekit.Error, match="too-deep"):
        copy.copy(document.root) and document.to_xml()


@pytest.mark.parametrize("seed", range(4))
def test_after_random_edits_a_document_is_valid_or_refused(seed):
    rng = random.Random(seed)
    document = daekit.read_document(f"examples/{('sapling', 'arm')[seed % 2]}.dae")
    elements, views, written = document.find_all(daekit.Element), [], 0
    for _ in range(60):
        trial = copy.copy(document)
        targets = trial.find_all(daekit.Element)
        for target in rng.choices(targets, k=3):
            name = rng.choice([name for name in dir(target) if name[0] != "_"])
            donor = rng.choice([other for other in elements if hasattr(type(other), name)] or elements)
            try:
                value = rng.choice([getattr(donor, name, None), None, [], "x", -1, 0.5, [1, 2, 3], target, [target]])
                views.append(getattr(target, name))
                is_list = isinstance(value, daekit.Children)
                setattr(target, name, list(map(copy.copy, value)) if is_list else copy.copy(value))
            except (daekit.Error, TypeError):
                pass
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", daekit.DiagnosticWarning)
            try:
                text = trial.to_xml()
                written += 1
                assert daekit.validate(text.encode(), schema_only=True)
                trial.load(keep_going=True).write_to_memory("a.glb")
            except daekit.Error:
                pass
    assert written > 20 and all(np.isfinite(view).all() for view in views if isinstance(view, np.ndarray))


def test_progress_comes_in_order_on_the_calling_thread():
    seen = []
    daekit.convert("examples/arm.dae", "a.zae", progress=lambda *step: seen.append((*step, threading.get_ident())))
    stages = ["reading", "parsing", "checking", "binding", "mapping", "writing"]
    assert seen == sorted(seen, key=lambda step: (stages.index(step[0]), step[1]))
    assert (seen[0][0], seen[-1][:2]) == ("reading", ("writing", 1))
    assert {step[2] for step in seen} == {threading.get_ident()}


def test_sweeps_and_kinematics_report_progress():
    scene, seen = daekit.load("examples/four-bar.dae"), []
    scene.sweep("drive", 0, 1, 999, progress=lambda *step: seen.append(step))
    assert 50 < len(seen) <= 101 and seen[-1] == ("sweeping", 1)
    scene.forward_kinematics(np.zeros((10, 3)), progress=lambda *step: seen.append(step))
    assert seen[-1] == ("posing", 1)


def test_an_exception_from_progress_stops_the_call_before_it_writes():
    def give_up(stage, done):
        if (stage, done) == ("writing", 1):
            raise ZeroDivisionError

    document = daekit.read_document("examples/arm.dae")
    for write in (
        lambda: daekit.convert("examples/arm.dae", "a.obj", progress=give_up),
        lambda: daekit.fix("examples/arm.dae", "a.dae", progress=give_up),
        lambda: document.write("a.dae", progress=give_up),
    ):
        with pytest.raises(ZeroDivisionError):
            write()
        assert os.listdir() == ["examples"]


@pytest.mark.parametrize("source", ["examples/arm.dae", "examples/crane.urdf"])
def test_a_signal_stops_a_load(source, request):
    """The first runs on the calling thread, and the second on one of its own."""
    seen, handler = [], signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, handler))
    with pytest.raises(KeyboardInterrupt):
        daekit.load(source, progress=lambda *step: (seen.append(step), signal.raise_signal(signal.SIGINT)))
    assert len(seen) == 1


def test_progress_may_change_what_is_being_written():
    document = daekit.read_document(collada())
    document.find("a").values[0] = 4
    document.write("a.dae", progress=lambda *_: (document.root.library_geometries.clear(), reuse_memory()))
    assert ">4 0 0 1 0 0 0 1 0<" in Path("a.dae").read_text()


def test_a_call_lets_other_threads_run():
    """The pipe is filled by Python's code, while the library waits for it."""
    os.mkfifo("pipe.dae")
    with ThreadPoolExecutor(1) as pool:
        verdict = pool.submit(daekit.validate, "pipe.dae")
        Path("pipe.dae").write_bytes(collada())
        assert verdict.result().valid


def test_threads_may_share_a_scene_and_a_document():
    scene, document = daekit.load("examples/four-bar.dae"), daekit.read_document("examples/arm.dae")

    def work(step):
        scene.pose({"drive": step / 10}, solve=True)
        return len(scene.write_to_memory("a.zae")), len(document.root.library_geometries), document.to_xml()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(work, range(24)))) == 1


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_can_go_on():
    assert daekit.validate("examples/arm.dae")
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert all(pool.map(daekit.validate, ["examples/arm.dae"] * 4))


def test_ctrl_c_stops_a_long_call():
    script = """
import daekit, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
tower = daekit.load("examples/recipes/tower.entityrecipe")
threading.Timer(0.2, print, ["busy"], {"flush": True}).start()
try:
    tower.sweep(tower.dofs[0].name, tower.values[0], tower.values[0] + 0.01, 1_000_000, efforts=True)
except KeyboardInterrupt:
    print("stopped", len(daekit.load("examples/four-bar.dae").links))
"""
    with start_python("-c", script, stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == "busy\n"
            child.send_signal(signal.SIGINT)
            assert (child.communicate(timeout=30)[0], child.returncode) == ("stopped 4\n", 0)
        finally:
            child.kill()


def test_calls_work_while_the_interpreter_ends():
    script = "import atexit, daekit; atexit.register(lambda: print(daekit.validate('examples/arm.dae')))"
    with start_python("-c", script, stdout=subprocess.PIPE) as child:
        assert (child.communicate()[0], child.returncode) == ("valid\n", 0)


def test_a_daemon_thread_may_be_in_a_call_when_the_interpreter_ends():
    script = """
import daekit, threading, time

class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)  # While the interpreter is being taken down, the threads come back for the GIL.

def work(started, progress):
    while True:
        daekit.load("examples/four-bar.dae", progress=progress).write_to_memory("a.dae")
        started.set()

slow = Slow()
for progress in None, lambda *_: time.sleep(0.001):
    started = threading.Event()
    threading.Thread(target=work, args=(started, progress), daemon=True).start()
    started.wait()
"""
    with start_python("-c", script, stderr=subprocess.PIPE) as child:
        assert (child.communicate()[1], child.returncode) == ("", 0)
