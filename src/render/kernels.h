/* The kernels that a renderer uses, all of one instruction set. */
#ifndef RUSH_RENDER_KERNELS_H
#define RUSH_RENDER_KERNELS_H

#include "kernels/convert.h"
#include "kernels/tile/finish.h"
#include "kernels/tile/layers.h"
#include "kernels/tile/stretch.h"
#include "kernels/tile/survey.h"

typedef struct {
    const BumpKernels *bump;
    const ConvertKernels *convert;
    const FinishKernels *finish;
    const GlowKernels *glow;
    const LayerKernels *layers;
    const ShadeKernels *shade;
    const StretchKernels *stretch;
    const SurveyKernels *survey;
} Kernels;

static inline Kernels kernels_for(rush_isa isa)
{
    return (Kernels){bump_kernels(isa),    convert_kernels(isa), finish_kernels(isa),
                     glow_kernels(isa),    layer_kernels(isa),   shade_kernels(isa),
                     stretch_kernels(isa), survey_kernels(isa)};
}

#endif
