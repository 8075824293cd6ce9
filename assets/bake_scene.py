"""Model the scene's bench, frame and markers, and bake their shading into the package.

    blender -b --factory-startup -P assets/bake_scene.py

The bakes hold light alone, and no colour, so that one set serves every cluster and both themes.
"""

import itertools
import json
import math
from pathlib import Path

import bmesh
import bpy
from mathutils import Vector

BAKED = Path(__file__).resolve().parents[1] / "kmeans_viz" / "ui" / "scene" / "baked"

# Lengths are in sides of the cube.
ROD_RADIUS = 0.003
JOINT_RADIUS = 0.012
BENCH = {"half": 0.63, "corner": 0.035, "top": -JOINT_RADIUS, "bottom": -0.05}
BENCH_PIXELS = 256
TILE_PIXELS = 128
# A marker's radius as a share of half its tile. The margin keeps neighbours apart in the mipmaps.
TILE_FILL = 0.75


def to_blender(x, y, z):
    """The scene has y up, and Blender z."""
    return Vector((x, -z, y))


def to_scene(vector):
    return [round(value, 4) for value in (vector.x, vector.z, -vector.y)]


def studio(ambient, sun, towards, softness):
    """Empty the scene, and light it with an even sky and one soft sun."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.cycles.use_denoising = False
    scene.cycles.samples = 512
    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (*[ambient] * 3, 1)
    bpy.ops.object.light_add(type="SUN", rotation=Vector(towards).to_track_quat("Z").to_euler())
    bpy.context.object.data.energy = sun
    bpy.context.object.data.angle = math.radians(softness)
    return scene


def material(*shaders):
    """A material that adds up `shaders`, each given as (node type, input values)."""
    result = bpy.data.materials.new("surface")
    result.use_nodes = True
    tree = result.node_tree
    total = tree.nodes.new("ShaderNodeAddShader")
    for socket, (kind, values) in zip(total.inputs, shaders, strict=False):
        node = tree.nodes.new(kind)
        for name, value in values.items():
            node.inputs[name].default_value = value
        tree.links.new(node.outputs[0], socket)
    tree.links.new(total.outputs[0], tree.nodes["Material Output"].inputs["Surface"])
    return result


def add_ball(centre, radius):
    bpy.ops.mesh.primitive_uv_sphere_add(segments=64, ring_count=32, radius=radius, location=centre)
    bpy.ops.object.shade_smooth()
    return bpy.context.object


def add_rod(start, end, radius):
    along = end - start
    bpy.ops.mesh.primitive_cylinder_add(
        vertices=64,
        radius=radius,
        depth=along.length,
        end_fill_type="NOTHING",
        location=(start + end) / 2,
        rotation=along.to_track_quat("Z").to_euler(),
    )
    bpy.ops.object.shade_smooth()
    return bpy.context.object


def add_gem(centre, radius):
    """An octahedron facing +z, with its tip cut flat to carry the centroid's number."""
    mesh = bmesh.new()
    for size, height in (1, 0), (0.66, 0.25):
        for x, y in (1, 0), (0, 1), (-1, 0), (0, -1):
            mesh.verts.new(Vector((x * size, y * size, height)) * radius)
    bmesh.ops.convex_hull(mesh, input=mesh.verts)
    return add_mesh(mesh, centre)


def add_bench():
    """A slab with rounded corners, and no underside, which the camera never sees."""
    mesh = bmesh.new()
    size = (2 * BENCH["half"], 2 * BENCH["half"], BENCH["top"] - BENCH["bottom"])
    bmesh.ops.scale(mesh, vec=size, verts=bmesh.ops.create_cube(mesh, size=1)["verts"])
    upright = [edge for edge in mesh.edges if edge.verts[0].co.z != edge.verts[1].co.z]
    bmesh.ops.bevel(
        mesh, geom=upright, offset=BENCH["corner"], segments=6, profile=0.5, affect="EDGES"
    )
    mesh.normal_update()
    bmesh.ops.delete(
        mesh, geom=[face for face in mesh.faces if face.normal.z < -0.5], context="FACES"
    )
    return add_mesh(mesh, to_blender(0.5, (BENCH["top"] + BENCH["bottom"]) / 2, 0.5))


def add_mesh(mesh, centre):
    bmesh.ops.translate(mesh, vec=centre, verts=mesh.verts)
    bpy.ops.object.add(type="MESH")
    mesh.to_mesh(bpy.context.object.data)
    return bpy.context.object


def new_image(name, width, height):
    image = bpy.data.images.new(name, width, height)
    image.colorspace_settings.name = "Non-Color"
    return image


def save(image, channels):
    scene = bpy.context.scene
    scene.view_settings.view_transform = "Raw"
    scene.render.dither_intensity = 0
    settings = scene.render.image_settings
    settings.file_format, settings.color_mode, settings.compression = "PNG", channels, 100
    settings.color_depth = "8"
    image.save_render(str(BAKED / f"{image.name}.png"))


def bake_stage():
    """Bake the frame's shadows onto the bench, and write the geometry of both."""
    studio(ambient=0.5, sun=1.5, towards=to_blender(-0.35, 1, 0.45), softness=14)
    joints = list(itertools.product((0, 1), repeat=3))
    rods = [pair for pair in itertools.combinations(joints, 2) if math.dist(*pair) == 1]
    for joint in joints:
        add_ball(to_blender(*joint), JOINT_RADIUS)
    for start, end in rods:
        add_rod(to_blender(*start), to_blender(*end), ROD_RADIUS)

    bench = add_bench()
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.uv.smart_project(island_margin=0.02)
    bpy.ops.object.mode_set(mode="OBJECT")
    bench.data.materials.append(material(("ShaderNodeBsdfDiffuse", {})))
    nodes = bench.active_material.node_tree.nodes
    nodes.active = nodes.new("ShaderNodeTexImage")
    nodes.active.image = new_image("bench", BENCH_PIXELS, BENCH_PIXELS)
    bpy.ops.object.bake(type="DIFFUSE", pass_filter={"DIRECT"}, margin=8)
    save(nodes.active.image, "BW")

    mesh = bench.data
    mesh.calc_loop_triangles()
    loops = [mesh.loops[index] for face in mesh.loop_triangles for index in face.loops]
    uvs = mesh.uv_layers.active.data
    stage = {
        "sizes": {**BENCH, "rod": ROD_RADIUS, "joint": JOINT_RADIUS, "fill": TILE_FILL},
        "joints": joints,
        "rods": rods,
        "positions": [to_scene(mesh.vertices[loop.vertex_index].co) for loop in loops],
        "uvs": [[round(value, 4) for value in uvs[loop.index].uv] for loop in loops],
    }
    (BAKED / "stage.json").write_text(json.dumps(stage, separators=(",", ":")) + "\n")


def bake_markers():
    """Render a row of four tiles: point, centroid, rod and joint.

    Red holds the diffuse light, green the highlights and blue the coverage.
    """
    scene = studio(ambient=0.4, sun=2.1, towards=(-0.45, 0.6, 0.8), softness=25)
    matte = ("ShaderNodeBsdfDiffuse", {"Color": (1, 0, 0, 1)})
    lacquer = material(matte, ("ShaderNodeBsdfGlossy", {"Color": (0, 0.1, 0, 1), "Roughness": 0.4}))
    steel = material(matte, ("ShaderNodeBsdfGlossy", {"Color": (0, 0.1, 0, 1), "Roughness": 0.55}))
    markers = [
        (add_ball((-3, 0, 0), TILE_FILL), lacquer),
        (add_gem((-1, 0, 0), TILE_FILL), lacquer),
        (add_rod(Vector((1, -2, 0)), Vector((1, 2, 0)), TILE_FILL), steel),
        (add_ball((3, 0, 0), TILE_FILL), steel),
    ]
    for marker, surface in markers:
        marker.data.materials.append(surface)
        # Each is drawn alone, so none may shade or reflect another.
        marker.visible_shadow = marker.visible_diffuse = marker.visible_glossy = False

    bpy.ops.object.camera_add(location=(0, 0, 5))
    scene.camera = bpy.context.object
    scene.camera.data.type = "ORTHO"
    scene.camera.data.ortho_scale = 2 * len(markers)
    scene.render.resolution_x, scene.render.resolution_y = len(markers) * TILE_PIXELS, TILE_PIXELS
    scene.render.film_transparent = True
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.filepath = str(Path(bpy.app.tempdir) / "markers.exr")
    bpy.ops.render.render(write_still=True)

    # The light stays multiplied by the coverage, which is what filters correctly.
    pixels = [min(value, 1) for value in bpy.data.images.load(scene.render.filepath).pixels[:]]
    pixels[2::4] = pixels[3::4]
    pixels[3::4] = [1] * (len(pixels) // 4)
    atlas = new_image("markers", scene.render.resolution_x, TILE_PIXELS)
    atlas.pixels = pixels
    save(atlas, "RGB")


if __name__ == "__main__":
    bake_stage()
    bake_markers()
