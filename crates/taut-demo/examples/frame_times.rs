//! Prints the processor's time for a frame, while large scenes are panned and edited.
//!
//! It times all that the playground does up to the triangles for the graphics card.
//! Usage: `cargo run --release -p taut-demo --example frame_times [MAP]...`

use std::time::{Duration, Instant};

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Modifiers, PointerButton, Pos2, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use taut_demo::{Playground, Reading};

const FRAMES: usize = 100;

type Window = Harness<'static, Playground>;

fn main() {
    println!("| Scene | Dragging | Median, ms | Slowest, ms |\n|---|---|---:|---:|");
    let mut window = new_window();
    window.state_mut().open_example("10,000 obstacles");
    report("10,000 polygons", &mut window);
    zoom_in(&mut window);

    for path in std::env::args_os().skip(1).map(std::path::PathBuf::from) {
        let mut window = new_window();
        window.state_mut().open(&path, Reading::default());
        window.run();
        window.get_by_label_contains("Opened");
        report(&path.file_name().unwrap_or_default().to_string_lossy(), &mut window);
    }
}

fn new_window() -> Window {
    let builder = Harness::builder().with_size([1280.0, 800.0]).with_max_steps(100_000);
    builder.build_ui_state(
        |ui, playground: &mut Playground| playground.show(ui),
        Playground::default(),
    )
}

fn report(scene: &str, window: &mut Window) {
    window.run();
    let (playground, map) = (window.state(), window.state().map());
    let path = playground.path().expect("the scene has a path").points;
    let on_path = path[path.len() / 2];
    let goal = playground.to_screen(path[path.len() - 1]);
    // A wall is painted across the path. So is an obstacle dragged, or else a circle drawn.
    let obstacle = map.world().and_then(|world| world.nearest_obstacle(on_path).ok()??.obstacle());
    let center = obstacle.and_then(|id| Some(map.world()?.placed(id).ok()?.bounds().center()));
    let target = playground.to_screen(center.unwrap_or(on_path));
    if map.world().is_some() && obstacle.is_none() {
        window.get_by_label("Circle").click();
        window.run();
    }
    for (what, button, from) in [
        ("the view", PointerButton::Secondary, target),
        ("the goal", PointerButton::Primary, goal),
        ("an edit", PointerButton::Primary, target),
    ] {
        print_row(scene, what, drag_in_a_circle(window, button, from));
    }
}

fn print_row(scene: &str, what: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, slowest] = [times[FRAMES / 2], times[FRAMES - 1]].map(|it| it.as_secs_f64() * 1e3);
    println!("| {scene} | {what} | {median:.1} | {slowest:.1} |");
}

fn timed_frame(window: &mut Window) -> Duration {
    let clock = Instant::now();
    window.step();
    std::hint::black_box(window.ctx.tessellate(window.output().shapes.clone(), 1.0));
    clock.elapsed()
}

/// Zooms in 30 times over, with a radius and both overlays.
fn zoom_in(window: &mut Window) {
    window.get_by_role_and_label(Role::Slider, "Radius").set_value_accesskit(40.0);
    for control in ["Show", "The graph's edges"] {
        window.run();
        window.get_by_label(control).click();
    }
    window.run();
    window.hover_at(Pos2::new(800.0, 400.0));
    let times = (0..FRAMES).map(|_| {
        window.event(Event::Zoom(30f32.powf(1.0 / FRAMES as f32)));
        timed_frame(window)
    });
    print_row("10,000 polygons", "the zoom, with overlays", times.collect());
}

fn drag_in_a_circle(window: &mut Window, button: PointerButton, pos: Pos2) -> Vec<Duration> {
    let press = |pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
    window.hover_at(pos);
    window.event(press(true));
    window.step();
    let frames = (1..=FRAMES).map(|frame| {
        let angle = std::f32::consts::TAU * frame as f32 / FRAMES as f32;
        window.hover_at(pos + (Vec2::angled(angle) - Vec2::X) * 20.0);
        timed_frame(window)
    });
    let times = frames.collect();
    window.event(press(false));
    window.run();
    times
}
