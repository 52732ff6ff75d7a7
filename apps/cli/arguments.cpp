#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <array>
#include <iostream>
#include <limits>
#include <utility>

#include <cstdlib>
#include "host.hpp"
#include "values.hpp"

namespace daekit::cli {
namespace {

/// Shows an option's form, without CLI11's notes on what it needs and excludes.
class PlainFormatter : public CLI::Formatter {
 public:
  [[nodiscard]] std::string make_option_opts(const CLI::Option* option) const override {
    const std::string form = option->get_expected_min() == 0 ? "" : option->get_type_name();
    return form.empty() ? "" : ' ' + form;
  }
};

template <class T>
using Choices = std::vector<std::pair<std::string, T>>;

template <class T>
void add_choice(CLI::App& app, const std::string& name, T& target, Choices<T> choices,
                const std::string& help) {
  std::string words;
  for (const auto& choice : choices) words += (words.empty() ? "" : "|") + choice.first;
  const auto choose = [&target, choices = std::move(choices), name, words](const CLI::results_t& given) {
    for (const auto& [word, value] : choices) {
      if (word != given.front()) continue;
      target = value;
      return true;
    }
    throw UsageError(name + " takes " + words + ", not " + in_quotes(given.front()));
  };
  app.add_option(name, choose, help)->type_name(words);
}

/// A whole number from `least` up. It may end in K, M or G, which stand for powers of 1024.
template <class T>
void add_count(CLI::App& app, const std::string& name, T& target, std::uint64_t least,
               const std::string& help) {
  const auto read = [&target, name, least](const CLI::results_t& given) {
    std::string_view digits = given.front();
    const std::size_t power = digits.empty() ? 0 : std::string_view("KMG").find(digits.back()) + 1;
    if (power != 0) digits.remove_suffix(1);
    const std::optional<std::uint64_t> count = number_in<std::uint64_t>(digits);
    if (!count || *count < least || *count > std::uint64_t{std::numeric_limits<T>::max()} >> (10 * power)) {
      throw UsageError(name.substr(name.find(',') + 1) + " takes a whole number from " +
                       std::to_string(least) + " up, not " + in_quotes(given.front()));
    }
    target = static_cast<T>(*count << (10 * power));
    return true;
  };
  app.add_option(name, read, help)->type_name("N");
}

CLI::Option* add_text(CLI::App& app, const std::string& name, const std::string& form, std::string& target,
                      const std::string& help) {
  return app.add_option(name, target, help)->type_name(form);
}

/// An option that may be given several times, with one value each time.
void add_repeatable(CLI::App& app, const std::string& name, const std::string& form,
                    std::vector<std::string>& target, const std::string& help) {
  app.add_option(name, target, help + " (repeatable)")->type_name(form)->allow_extra_args(false);
}

void add_file(CLI::App& app, Arguments& to,
              const std::string& help =
                  "A .dae, .zae, .glb, .gltf, .urdf, .obj, .stl or .entityrecipe file, or - for stdin") {
  app.add_option("FILE", to.paths, help)->type_name("")->required()->expected(1)->allow_extra_args(false);
}

void add_common_options(CLI::App& app, Arguments& to) {
  app.option_defaults()->group("Images and other documents");
  add_repeatable(app, "--search-path", "DIR", to.search_paths,
                 "Allow this folder, and look for images and packages in it");
  app.add_flag_callback(
      "--confine", [&to] { to.read.nearby_folders = false; },
      "Allow only the file's own folder and the search paths");

  app.option_defaults()->group("Messages and limits");
  app.add_flag("-v,--verbose", to.verbose, "List every finding; do not fold repeats");
  app.add_flag("-q,--quiet", to.quiet, "Print errors only");
  add_count(app, "-j,--jobs", to.read.threads, 0, "Threads to use (default: one for each core)");
  add_count(app, "--max-bytes", to.read.max_bytes, 1, "Most bytes of XML, after unzipping too (default: 4G)");
  add_count(app, "--max-depth", to.read.max_depth, 1, "Most levels of XML nesting (default: 1000)");
}

void add_recipe_options(CLI::App& app, Arguments& to) {
  app.option_defaults()->group("Recipes");
  add_text(app, "--recipe", "NAME", to.load.recipe.name,
           "Which of the file's recipes to take (default: the first)");
  add_repeatable(app, "--with", "ADAPTER=VALUE", to.with, "Give an input of the recipe its value");
  add_count(app, "--seed", to.load.recipe.seed, 0, "Decides all that is random (default: 0)");
}

void add_file_options(CLI::App& app, Arguments& to) {
  app.option_defaults()->group("Loading");
  add_text(app, "--root", "SIDREF", to.load.root, "Load this node and not the whole scene");
  add_choice(app, "--from", to.load.from,
             {{"auto", LoadFrom::automatic},
              {"scene", LoadFrom::scene},
              {"kinematics", LoadFrom::kinematics},
              {"physics", LoadFrom::physics}},
             "Build the linkage from the visual, kinematics or physics scene");
  app.add_flag_callback(
      "--no-geometry", [&to] { to.load.geometry = false; }, "Leave out meshes and materials");
  CLI::Option* strict = app.add_flag("--strict", to.read.strict, "Refuse a faulty file; repair nothing");
  app.add_flag("--keep-going", to.load.keep_going, "Leave out what cannot be loaded")->excludes(strict);
  add_choice(app, "--non-rigid", to.load.non_rigid,
             {{"bake", NonRigid::bake}, {"identity", NonRigid::identity}},
             "Bake scale and shear into the meshes (default), or drop them");

  add_choice(
      app, "--transparency", to.load.transparency,
      {{"auto", Transparency::automatic}, {"spec", Transparency::spec}, {"inverted", Transparency::inverted}},
      "Whether 0 is opaque (default: where the file shows it)");
  add_choice(app, "--colours", to.load.colours,
             {{"srgb", ColourSpace::srgb}, {"linear", ColourSpace::linear}},
             "What the colours in COLLADA files are (default: keep the numbers)");
  add_count(app, "--max-links", to.load.max_links, 1, "Most links after instancing (default: 1000000)");
}

void add_world_options(CLI::App& app, Arguments& to) {
  add_file_options(app, to);
  add_recipe_options(app, to);
  add_common_options(app, to);
}

void add_load_options(CLI::App& app, Arguments& to) {
  add_file_options(app, to);
  app.add_option("--animations", to.animations, "Add the clips of these files; give them last")
      ->type_name("FILE...");
  add_repeatable(app, "--close", "LINK_A=LINK_B[:TYPE]", to.close,
                 "Add a closure, by default a spherical one");
  add_text(app, "--gravity", "X,Y,Z", to.gravity, "In m/s² (default: the file's, else 9.81 down)")
      ->take_last();

  add_recipe_options(app, to);

  app.option_defaults()->group("Posing (radians, and the file's length unit)");
  add_repeatable(app, "--set", "JOINT=V[,V...]", to.set, "Give a joint its values");
  add_repeatable(app, "--reach", "LINK=X,Y,Z[,QW,QX,QY,QZ]", to.reach,
                 "Move a link to a place; implies --solve");
  app.add_flag("--solve", to.solve, "Hold the set joints, and move the others to shut all loops");
  add_count(app, "--restarts", to.restarts, 0, "Other starting poses to try for a place (default: 100)");
  app.add_flag("--settle", to.settle, "Hold the set joints; the rest yield to gravity and springs");
  add_text(app, "--time", "SECONDS", to.time, "Take the pose at this time from a clip's start")->take_last();
  add_text(app, "--clip", "NAME", to.clip, "The clip for --time (default: the first)")->take_last();

  add_common_options(app, to);
}

void add_measurements(CLI::App& app, Arguments& to) {
  app.add_flag("--efforts", to.efforts, "Give the force or torque that each joint needs to hold the pose");
  app.add_flag("--contacts", to.contacts, "Find the links that touch");
}

void add_force(CLI::App& app, Arguments& to) {
  app.add_flag("--force", to.force, "Replace an output that is not marked as written by daekit");
}

void add_collada(CLI::App& app, Arguments& to) {
  add_choice(app, "--collada", to.convert.collada,
             {{"1.4", ColladaVersion::v1_4}, {"1.5", ColladaVersion::v1_5}},
             "The version of a .dae or .zae (default: the input's, else 1.4)");
}

CLI::Option* add_animate(CLI::App& app, Arguments& to) {
  add_force(app, to);
  add_collada(app, to);
  return add_text(app, "--animate", "OUT", to.animate, "Write the motion as .glb, .dae, .zae or .html");
}

void add_include(CLI::App& app, Arguments& to) {
  add_repeatable(app, "--include", "GLOB", to.include, "In folders, take these files beside .dae .zae .kmz");
  add_repeatable(app, "--exclude", "GLOB", to.exclude, "Leave out these files and folders");
}

void add_in_and_out(CLI::App& app, Arguments& to, const std::string& to_help) {
  app.add_option("PATH", to.paths, "IN and OUT; with --out-dir, any files and folders")
      ->type_name("")
      ->required();
  CLI::Option* out_dir =
      add_text(app, "--out-dir", "DIR", to.out_dir, "Write into this folder, with the same layout");
  add_text(app, "--to", "EXT", to.to, to_help)->needs(out_dir);
  add_force(app, to);
  add_include(app, to);
  add_choice(app, "--format", to.format, {{"text", Format::text}, {"json", Format::json}},
             "Form of the report");
}

void define_validate(CLI::App& app, Arguments& to) {
  app.add_option("PATH", to.paths, "Files, folders, or - for standard input")->type_name("")->required();
  add_choice(app, "--format", to.format,
             {{"text", Format::text}, {"json", Format::json}, {"sarif", Format::sarif}},
             "Form of the report");
  CLI::Option* schema_only =
      app.add_flag("--schema-only", to.validate.schema_only, "Check the schema and no further rules");
  app.add_flag("--pedantic", to.validate.pedantic, "Use the 1.5 schema by the letter, without its errata");
  app.add_flag("--loadable", to.validate.loadable, "Fail only on what loading cannot repair")
      ->excludes(schema_only);
  add_repeatable(app, "--profile", "NAME=XSD", to.profiles,
                 "Check each <technique profile=\"NAME\"> against a schema");
  add_repeatable(app, "--ignore", "CODE", to.validate.ignore, "Leave out the findings with this code");
  app.add_flag("--werror", to.validate.werror, "Make warnings errors");
  CLI::Option* baseline =
      add_text(app, "--baseline", "FILE", to.baseline, "Report only the findings that are not in this file");
  add_text(app, "--write-baseline", "FILE", to.write_baseline,
           "Accept all findings, and list them in this file")
      ->excludes(baseline);
  add_force(app, to);
  add_text(app, "--vocabulary", "FILE", to.vocabulary,
           "Check JSON files of objects against a LODS vocabulary")
      ->excludes("--schema-only", "--pedantic", "--loadable", "--profile", "--ignore", "--werror",
                 "--baseline", "--write-baseline");
  add_include(app, to);
  add_common_options(app, to);
}

void define_tree(CLI::App& app, Arguments& to) {
  add_file(app, to);
  add_choice(app, "--format", to.format,
             {{"text", Format::text}, {"json", Format::json}, {"dot", Format::dot}, {"lods", Format::lods}},
             "Form of the output");
  add_measurements(app, to);
  add_load_options(app, to);
}

void add_simulation_options(CLI::App& app, Arguments& to) {
  SimulationOptions& simulation = to.convert.simulation;
  app.option_defaults()->group("MJCF for MuJoCo");
  add_choice(app, "--base", simulation.base, {{"fixed", Base::fixed}, {"free", Base::free}},
             "Weld the base, or let it stand on the floor (default: as in the file)");
  app.add_flag("--floor", simulation.floor, "Add a ground plane and a light");
  add_choice(app, "--actuators", simulation.actuators,
             {{"position", Actuators::position}, {"motor", Actuators::motor}, {"none", Actuators::none}},
             "What moves the joints (default: position)");
  add_repeatable(app, "--passive", "JOINT", simulation.passive, "Give a joint no actuator");
  add_repeatable(app, "--gain", "[JOINT=]KP[,KV]", to.gains,
                 "Set the gains of one or all actuators; -v lists them");
}

void define_convert(CLI::App& app, Arguments& to) {
  add_in_and_out(app, to, "The format: dae, zae, glb, obj, stl, urdf, mjcf or html");
  add_collada(app, to);
  app.add_flag("--kinematics", to.convert.kinematics, "Add kinematics and physics to a .dae or .zae, as 1.5");
  app.add_flag("--flatten", to.convert.flatten, "Bake a .glb into one mesh in world space");
  add_choice(app, "--up-axis", to.convert.up,
             {{"keep", OutputUp::keep}, {"x", OutputUp::x}, {"y", OutputUp::y}, {"z", OutputUp::z}},
             "Which way is up (default: y in .glb, z in URDF and MJCF, else keep)");
  add_simulation_options(app, to);
  add_load_options(app, to);
}

void define_fix(CLI::App& app, Arguments& to) {
  add_in_and_out(app, to, "dae or zae (default: each input's own extension)");
  app.add_flag("--upgrade", to.upgrade, "Write COLLADA 1.5 (default: the file's own version)");
  app.add_flag("--reformat", to.reformat, "Indent afresh, as UTF-8 (default: change only the faults)");
  app.add_flag("--in-place", to.in_place, "Replace each faulty file in PATH...")->excludes("--out-dir");
  app.add_flag("--diff", to.diff, "Write nothing; print the changes to PATH... as a unified diff");
  add_common_options(app, to);
}

void define_condition(CLI::App& app, Arguments& to) {
  add_in_and_out(app, to, "dae or zae (default: each input's own extension)");
  app.option_defaults()->group("Steps (at least one)");
  app.add_flag("--triangulate", to.condition.triangulate, "Turn polygons, fans and strips into triangles");
  app.add_flag("--weld", to.condition.weld, "Merge equal values, and drop unused ones");
  app.add_flag("--normals", to.condition.normals, "Give normals to the faces that have none");
  app.add_flag("--reorder", to.condition.reorder, "Order the triangles for the vertex cache");
  app.add_flag("--strips", to.condition.strips, "Turn the faces into triangle strips");
  add_text(app, "--simplify", "RATIO", to.simplify, "Keep about this share of the triangles, such as 0.25");
  add_common_options(app, to);
}

void define_sweep(CLI::App& app, Arguments& to) {
  add_file(app, to);
  CLI::Option* vary =
      add_text(app, "--vary", "JOINT=FROM:TO:STEPS", to.vary, "The joint to drive; gives STEPS + 1 rows");
  add_text(app, "--follow", "LINK=POINTS.csv", to.follow, "Or lead a link through x,y,z[,qw,qx,qy,qz] rows")
      ->excludes(vary);
  add_repeatable(app, "--track", "LINK[:SUBFRAME]", to.tracks, "Record this frame's pose in the world");
  add_text(app, "--plot", "FILE.svg", to.plot, "Draw the tracked paths");
  CLI::Option* animate = add_animate(app, to);
  add_text(app, "--overlay", "ADAPTER=V,V...", to.overlay, "Sweep a recipe once for each value of an input")
      ->excludes(animate);
  add_measurements(app, to);
  add_load_options(app, to);
}

void define_recipe(CLI::App& app, Arguments& to) {
  add_file(app, to, "An .entityrecipe file, or - for standard input");
  app.add_flag("--list", to.list, "Show the recipes and their inputs, and run nothing");
  add_choice(app, "--format", to.format,
             {{"xml", Format::text}, {"text", Format::text}, {"json", Format::json}}, "Form of the output");
  add_recipe_options(app, to);
  add_common_options(app, to);
}

void define_play(CLI::App& app, Arguments& to) {
  add_file(app, to, "A .dae, .zae, .urdf or .entityrecipe file, or - for standard input");
  add_text(app, "--for", "SECONDS", to.duration, "How much of the world's time is to pass")->required();
  add_text(app, "--events", "FILE.jsonl", to.events, "Events to send, one on each line");
  add_animate(app, to);
  app.add_flag("--skip-timeouts", to.skip_timeouts, "Leave the TIMEOUT events out of the log");
  add_choice(app, "--format", to.format, {{"text", Format::text}, {"json", Format::json}}, "Form of the log");
  add_world_options(app, to);
}

void define_serve(CLI::App& app, Arguments& to) {
  add_file(app, to, "A .dae, .zae, .urdf or .entityrecipe file");
  add_count(app, "--port", to.port, 0, "The port on 127.0.0.1, up to 65535 (default: any free one)");
  add_world_options(app, to);
}

void define_explain(CLI::App& app, Arguments& to) {
  CLI::Option* code = add_text(app, "CODE", "", to.code, "A code, as printed in brackets after a message");
  app.add_flag("--list", to.list, "Explain every code")->excludes(code);
  add_choice(app, "--format", to.format, {{"text", Format::text}, {"json", Format::json}},
             "Form of the output");
}

struct CommandEntry {
  Command command;
  const char* name;
  const char* summary;
  void (*define)(CLI::App&, Arguments&);
  const char* examples;
};

constexpr std::array<CommandEntry, 10> command_entries{{
    {Command::validate, "validate", "Say what is wrong with COLLADA and URDF files, recipes and vocabularies",
     define_validate,
     "  daekit validate arm.dae\n"
     "  xacro robot.urdf.xacro | daekit validate -\n"
     "  daekit validate meshes --loadable --format sarif > report.sarif\n"
     "  daekit validate meshes --ignore missing-image --werror\n"
     "  daekit validate meshes --baseline known.json --exclude vendor\n"
     "  daekit validate plant.dae --profile Paint=paint.xsd"},
    {Command::tree, "tree", "Load a file as a linkage and print it", define_tree,
     "  daekit tree four-bar.dae\n"
     "  daekit tree four-bar.dae --set drive=1.2 --solve --format json\n"
     "  daekit tree arm.zae --reach hand=0.4,0,0.6\n"
     "  daekit tree robot.urdf --set elbow=1 --efforts --contacts\n"
     "  daekit tree walker.dae --format dot | dot -Tsvg > walker.svg"},
    {Command::convert, "convert", "Write a scene as .dae .zae .glb .obj .stl .urdf .mjcf or .html",
     define_convert,
     "  daekit convert arm.zae arm.urdf\n"
     "  daekit convert model.glb model.dae\n"
     "  daekit convert hero.dae hero.glb --animations walk.dae run.dae\n"
     "  daekit convert robot.urdf robot.xml --base free --floor\n"
     "  daekit convert hero.dae portable.dae --collada 1.4\n"
     "  daekit convert hero.dae stride.obj --clip walk --time 0.4\n"
     "  daekit convert four-bar.dae four-bar.html\n"
     "  daekit convert meshes --out-dir gltf --to glb --up-axis keep"},
    {Command::fix, "fix", "Mend the faults of a document, and keep all else", define_fix,
     "  daekit fix broken.dae valid.dae\n"
     "  daekit fix meshes --diff\n"
     "  daekit fix meshes --in-place\n"
     "  daekit fix meshes --out-dir fixed --upgrade"},
    {Command::condition, "condition", "Rewrite the meshes of a document, and keep all else", define_condition,
     "  daekit condition hero.dae ready.dae --weld --reorder\n"
     "  daekit condition meshes --out-dir coarse --simplify 0.25"},
    {Command::sweep, "sweep", "Drive a joint, or lead a link along a path, and print CSV", define_sweep,
     "  daekit sweep four-bar.dae --vary drive=0:6.2832:360 --track coupler --plot curve.svg\n"
     "  daekit sweep four-bar.dae --vary drive=0:6.2832:360 --animate turn.glb\n"
     "  daekit sweep arm.dae --follow hand=points.csv --efforts\n"
     "  daekit sweep jansen.entityrecipe --vary drive=0:6.2832:90 --track foot:F --overlay crank=14,15 "
     "--plot f.svg"},
    {Command::recipe, "recipe", "Run a recipe, and print its entity", define_recipe,
     "  daekit recipe jansen.entityrecipe --list\n"
     "  daekit recipe trees.entityrecipe --recipe oak --with height=12 --seed 7 --format json"},
    {Command::play, "play", "Run a model's behaviours without a display, and log what happens", define_play,
     "  daekit play robot.dae --events clicks.jsonl --for 2\n"
     "  daekit play walker.entityrecipe --for 10 --skip-timeouts --animate walk.glb"},
    {Command::serve, "serve", "Run a model behind the viewer and an HTTP interface", define_serve,
     "  daekit serve robot.dae\n"
     "  daekit serve jansen.entityrecipe --port 8080"},
    {Command::explain, "explain", "Describe a diagnostic code", define_explain,
     "  daekit explain unresolved-reference\n"
     "  daekit explain --list"},
}};

/// Finds the command and the format without the parser, so that its complaints come in that format too.
void glance_at(const std::vector<std::string>& words, Arguments& arguments) {
  for (const CommandEntry& entry : command_entries) {
    if (!words.empty() && words.front() == entry.name) arguments.command = entry.command;
  }
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    const std::string word =
        words[i] == "--format" && i + 1 < words.size() ? "--format=" + words[i + 1] : words[i];
    if (word == "--format=json") arguments.format = Format::json;
    if (word == "--format=sarif" && arguments.command == Command::validate) arguments.format = Format::sarif;
  }
}

void add_package_paths(ReadOptions& read) {
  for (const char* name : {"ROS_PACKAGE_PATH", "AMENT_PREFIX_PATH"}) {
    const char* list = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no other thread has started.
    for (const std::string& folder : items_in(list == nullptr ? "" : list, host::path_list_separator())) {
      if (!folder.empty()) read.package_paths.emplace_back(folder);
    }
  }
}

}  // namespace

void parse_arguments(int argc, const char* const* argv, Arguments& arguments) {
  const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  glance_at(words, arguments);

  CLI::App app("Validate, repair, load, pose and convert COLLADA files.", "daekit");
  app.set_version_flag("--version", "daekit " DAEKIT_VERSION, "Print the version");
  app.set_help_flag("-h,--help", "Print this help");
  app.formatter(std::make_shared<PlainFormatter>());
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.get_formatter()->column_width(36);
  app.require_subcommand(0, 1);
  app.footer(
      "Examples:\n  daekit validate meshes\n  daekit tree four-bar.dae --set drive=1.2 --solve\n"
      "  daekit convert arm.zae arm.glb\n\n'daekit COMMAND --help' lists a command's options.\n"
      "Exit status: 0 fine; 1 a file is invalid, or cannot be loaded or solved; 2 wrong usage, or a path\n"
      "cannot be read or written.");
  for (const CommandEntry& entry : command_entries) {
    CLI::App* command = app.add_subcommand(entry.name, entry.summary)->group("Commands");
    if (arguments.command != entry.command) continue;
    command->footer(std::string("Examples:\n") + entry.examples);
    entry.define(*command, arguments);
  }

  const std::string commands =
      "The commands are validate, tree, convert, fix, condition, sweep, recipe, play, serve and explain; "
      "see 'daekit --help'.";
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::Success& answer) {
    app.exit(answer, std::cout);
    arguments.command.reset();
    return;
  } catch (const CLI::ParseError& error) {
    std::string message = error.what();
    if (message.starts_with("The ")) message.front() = 't';
    if (arguments.command)
      throw UsageError(message, "Run 'daekit " + words.front() + " --help' for the options and examples.");
  }
  if (!arguments.command) {
    throw UsageError(words.empty() ? "no command was given" : in_quotes(words.front()) + " is not a command",
                     commands);
  }
  if (arguments.convert.kinematics && arguments.convert.collada == ColladaVersion::v1_4)
    throw UsageError("COLLADA 1.4.1 has no kinematics", "Leave out --kinematics or --collada 1.4.");
  if (arguments.convert.collada != ColladaVersion::automatic && arguments.command != Command::convert &&
      arguments.animate.empty())
    throw UsageError("--collada needs --animate OUT");
  arguments.convert.colours = arguments.load.colours;
  arguments.convert.simulation.gains = parse_gains(arguments);
  arguments.convert.simulation.list_actuators = arguments.verbose;
  if (arguments.read.nearby_folders) add_package_paths(arguments.read);
  for (const std::string& folder : arguments.search_paths) {
    std::error_code error;
    if (!std::filesystem::is_directory(folder, error))
      throw UsageError("--search-path takes a folder, and " + in_quotes(folder) + " is none");
    arguments.read.search_paths.emplace_back(folder);
  }
}

}  // namespace daekit::cli
