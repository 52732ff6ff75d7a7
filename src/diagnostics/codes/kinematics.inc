// DAEKIT_CODE(identifier, name, severity, summary, hint)
DAEKIT_CODE(no_kinematics, "no-kinematics", error, "There is no kinematics model with a link to load.",
            "Instance one through <instance_kinematics_scene>, or load the visual scene with '--from scene'.")
DAEKIT_CODE(unknown_operator, "unknown-operator", error,
            "A formula uses a MathML operator, or calls a formula, that is not known.",
            "Use arithmetic, comparisons, logic, elementary functions, <piecewise>, or the id of a <formula>.")
DAEKIT_CODE(invalid_formula, "invalid-formula", error, "The MathML of a formula is not a usable expression.",
            "Write one expression in content MathML, with each operator first in its <apply>.")
DAEKIT_CODE(formula_cycle, "formula-cycle", error, "A formula calls itself, or makes a joint follow itself.",
            "Leave one joint of the cycle without a formula, and write the others in terms of it.")
DAEKIT_CODE(formula_too_large, "formula-too-large", error,
            "With its calls expanded, a formula is more than 128 levels deep or has more than 100,000 terms.",
            "Simplify it, or give a part of it to a joint of its own.")
DAEKIT_CODE(formula_undefined, "formula-undefined", warning,
            "A formula has no finite value at the initial pose, so its joint keeps its own.",
            "Look for a division by zero, or a root or an arccos outside its domain.")
DAEKIT_CODE(formula_on_closure, "formula-on-closure", warning,
            "A formula targets a joint that closes a loop, and is not used.",
            "Give formulas to the other joints of the loop, or let the solver shut it.")
DAEKIT_CODE(invalid_mass, "invalid-mass", warning, "The mass of a rigid body is negative or not finite.",
            "Give the mass in kilograms.")
DAEKIT_CODE(no_physics, "no-physics", error, "There is no rigid body to load.",
            "Instance one through <instance_physics_scene>, or load the visual scene with '--from scene'.")
DAEKIT_CODE(invalid_shape, "invalid-shape", warning, "A shape has no extent, or a size that is negative or not finite.",
            "Give it positive sizes.")
DAEKIT_CODE(constraint_unmet, "constraint-unmet", warning,
            "The nodes of two rigid bodies are in no pose that the constraint between them allows.",
            "Correct the nodes, or the constraint's attachments and limits.")
