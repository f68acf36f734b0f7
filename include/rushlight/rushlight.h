/* Rushlight lights 2D and 2.5D scenes on the CPU. This is all of the core; start with scene.h. */
#ifndef RUSHLIGHT_H
#define RUSHLIGHT_H

#include "base.h"
#include "buffer.h"
#include "camera.h"
#include "caster.h"
#include "image.h"
#include "light.h"
#include "limits.h"
#include "options.h"
#include "probe.h"
#include "query.h"
#include "raster.h"
#include "receiver.h"
#include "renderer.h"
#include "scene.h"
#include "sensor.h"
#include "sun.h"

#endif
