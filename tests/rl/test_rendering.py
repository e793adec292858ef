import numpy as np
import pytest

from affray import AffrayError, rl

zoo_tests = pytest.importorskip("pettingzoo.test")
conversions = pytest.importorskip("pettingzoo.utils.conversions")


def test_pettingzoo_s_own_test(no_display):
    zoo_tests.render_test(lambda render_mode: rl.env("duel", render_mode=render_mode))
    zoo_tests.render_test(
        lambda render_mode: conversions.parallel_to_aec(rl.parallel_env("duel", render_mode=render_mode))
    )


def test_the_window_follows_the_battle(no_display, unusual, uniform, monkeypatch):
    monkeypatch.setattr("affray.demo.screens.window.Window.frame", lambda *_: None)
    env = rl.gym_env(unusual, ai={"blue": uniform}, render_mode="human")
    env.reset(seed=1)
    rng, is_over = np.random.default_rng(1), False
    while not is_over:
        is_over = any(env.step(uniform(None, env.action_masks()[None], rng)[0])[2:4])
        shown = env._renderer._spectator._window.screen.playback
        assert shown.animator.scene.figures == env.battle().scene().figures
    assert shown.ending


def test_the_window_shows_each_step_until_the_user_closes_it(no_display, scenario_of):
    pygame = no_display
    envs, other = rl.vector_env(scenario_of(), 2, render_mode="human"), rl.gym_env("duel", render_mode="human")
    envs.reset(seed=1)
    before = pygame.surfarray.array3d(pygame.display.get_surface())
    other.reset(), other.close()
    envs.step([envs.encoding.actions.index("approach enemy0")] * 2)
    assert (pygame.surfarray.array3d(pygame.display.get_surface()) != before).any()
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    envs.step([0, 0]), envs.reset()
    assert envs.render() is None and pygame.display.get_surface() is None


def test_with_no_display_it_warns_and_goes_on(no_display, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no such driver")
    no_display.display.quit()
    env = rl.gym_env("duel", render_mode="human")
    with pytest.raises(AffrayError, match="reset"):
        env.render()
    with pytest.warns(UserWarning, match="no display"):
        env.reset(seed=1)
    assert env.step(0)[4]["battle"] == 0


def test_a_vector_environment_draws_each_lane(no_display, scenario_of):
    envs = rl.vector_env(scenario_of(3, 3), 2, render_mode="rgb_array")
    envs.reset(seed=1)
    first, second = envs.render()
    assert first.shape == second.shape and (first != second).any()
