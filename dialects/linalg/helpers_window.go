package linalg

import "github.com/mlirgo/mlirgo/runtime/mlir"

// The named ops for convolution and pooling. The letters in a name give the order
// of the dimensions of the input, and then of the filter.

// Conv1D builds linalg.conv_1d, which adds a convolution to out.
func Conv1D(b *mlir.Builder, input, filter, out mlir.Value) mlir.Value {
	return named(b, NewConv1DOp(b, tensorTypes(out), values{input, filter}, values{out}), multiplyAdd)
}

// Conv1DNcwFcw builds linalg.conv_1d_ncw_fcw, which adds a convolution to out.
func Conv1DNcwFcw(b *mlir.Builder, input, filter, out mlir.Value, opts ...Conv1DNcwFcwOpts) mlir.Value {
	return named(b, NewConv1DNcwFcwOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// Conv1DNwcWcf builds linalg.conv_1d_nwc_wcf, which adds a convolution to out.
func Conv1DNwcWcf(b *mlir.Builder, input, filter, out mlir.Value, opts ...Conv1DNwcWcfOpts) mlir.Value {
	return named(b, NewConv1DNwcWcfOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// Conv2D builds linalg.conv_2d, which adds a convolution to out.
func Conv2D(b *mlir.Builder, input, filter, out mlir.Value) mlir.Value {
	return named(b, NewConv2DOp(b, tensorTypes(out), values{input, filter}, values{out}), multiplyAdd)
}

// Conv2DNchwFchw builds linalg.conv_2d_nchw_fchw, which adds a convolution to out.
func Conv2DNchwFchw(b *mlir.Builder, input, filter, out mlir.Value, opts ...Conv2DNchwFchwOpts) mlir.Value {
	return named(b, NewConv2DNchwFchwOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// Conv2DNchwFchwQ builds linalg.conv_2d_nchw_fchw_q, which is [Conv2DNchwFchw] less the zero points.
func Conv2DNchwFchwQ(b *mlir.Builder, input, filter, inputZero, filterZero, out mlir.Value, opts ...Conv2DNchwFchwQOpts) mlir.Value {
	return named(b, NewConv2DNchwFchwQOp(b, tensorTypes(out), values{input, filter, inputZero, filterZero}, values{out}, opts...), quantizedMultiplyAdd)
}

// Conv2DNgchwFgchw builds linalg.conv_2d_ngchw_fgchw, which adds a convolution to out.
func Conv2DNgchwFgchw(b *mlir.Builder, input, filter, out mlir.Value, opts ...Conv2DNgchwFgchwOpts) mlir.Value {
	return named(b, NewConv2DNgchwFgchwOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// Conv2DNgchwGfchw builds linalg.conv_2d_ngchw_gfchw, which adds a convolution to out.
func Conv2DNgchwGfchw(b *mlir.Builder, input, filter, out mlir.Value, opts ...Conv2DNgchwGfchwOpts) mlir.Value {
	return named(b, NewConv2DNgchwGfchwOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// Conv2DNgchwGfchwQ builds linalg.conv_2d_ngchw_gfchw_q, which is [Conv2DNgchwGfchw] less the zero points.
func Conv2DNgchwGfchwQ(b *mlir.Builder, input, filter, inputZero, filterZero, out mlir.Value, opts ...Conv2DNgchwGfchwQOpts) mlir.Value {
	return named(b, NewConv2DNgchwGfchwQOp(b, tensorTypes(out), values{input, filter, inputZero, filterZero}, values{out}, opts...), quantizedMultiplyAdd)
}

// Conv2DNhwcFhwc builds linalg.conv_2d_nhwc_fhwc, which adds a convolution to out.
func Conv2DNhwcFhwc(b *mlir.Builder, input, filter, out mlir.Value, opts ...Conv2DNhwcFhwcOpts) mlir.Value {
	return named(b, NewConv2DNhwcFhwcOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// Conv2DNhwcFhwcQ builds linalg.conv_2d_nhwc_fhwc_q, which is [Conv2DNhwcFhwc] less the zero points.
func Conv2DNhwcFhwcQ(b *mlir.Builder, input, filter, inputZero, filterZero, out mlir.Value, opts ...Conv2DNhwcFhwcQOpts) mlir.Value {
	return named(b, NewConv2DNhwcFhwcQOp(b, tensorTypes(out), values{input, filter, inputZero, filterZero}, values{out}, opts...), quantizedMultiplyAdd)
}

// Conv2DNhwcHwcf builds linalg.conv_2d_nhwc_hwcf, which adds a convolution to out.
func Conv2DNhwcHwcf(b *mlir.Builder, input, filter, out mlir.Value, opts ...Conv2DNhwcHwcfOpts) mlir.Value {
	return named(b, NewConv2DNhwcHwcfOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// Conv2DNhwcHwcfQ builds linalg.conv_2d_nhwc_hwcf_q, which is [Conv2DNhwcHwcf] less the zero points.
func Conv2DNhwcHwcfQ(b *mlir.Builder, input, filter, inputZero, filterZero, out mlir.Value, opts ...Conv2DNhwcHwcfQOpts) mlir.Value {
	return named(b, NewConv2DNhwcHwcfQOp(b, tensorTypes(out), values{input, filter, inputZero, filterZero}, values{out}, opts...), quantizedMultiplyAdd)
}

// Conv2DNhwgcGfhwc builds linalg.conv_2d_nhwgc_gfhwc, which adds a convolution to out.
func Conv2DNhwgcGfhwc(b *mlir.Builder, input, filter, out mlir.Value, opts ...Conv2DNhwgcGfhwcOpts) mlir.Value {
	return named(b, NewConv2DNhwgcGfhwcOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// Conv2DNhwgcGfhwcQ builds linalg.conv_2d_nhwgc_gfhwc_q, which is [Conv2DNhwgcGfhwc] less the zero points.
func Conv2DNhwgcGfhwcQ(b *mlir.Builder, input, filter, inputZero, filterZero, out mlir.Value, opts ...Conv2DNhwgcGfhwcQOpts) mlir.Value {
	return named(b, NewConv2DNhwgcGfhwcQOp(b, tensorTypes(out), values{input, filter, inputZero, filterZero}, values{out}, opts...), quantizedMultiplyAdd)
}

// Conv3D builds linalg.conv_3d, which adds a convolution to out.
func Conv3D(b *mlir.Builder, input, filter, out mlir.Value) mlir.Value {
	return named(b, NewConv3DOp(b, tensorTypes(out), values{input, filter}, values{out}), multiplyAdd)
}

// Conv3DNcdhwFcdhw builds linalg.conv_3d_ncdhw_fcdhw, which adds a convolution to out.
func Conv3DNcdhwFcdhw(b *mlir.Builder, input, filter, out mlir.Value, opts ...Conv3DNcdhwFcdhwOpts) mlir.Value {
	return named(b, NewConv3DNcdhwFcdhwOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// Conv3DNdhwcDhwcf builds linalg.conv_3d_ndhwc_dhwcf, which adds a convolution to out.
func Conv3DNdhwcDhwcf(b *mlir.Builder, input, filter, out mlir.Value, opts ...Conv3DNdhwcDhwcfOpts) mlir.Value {
	return named(b, NewConv3DNdhwcDhwcfOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// Conv3DNdhwcDhwcfQ builds linalg.conv_3d_ndhwc_dhwcf_q, which is [Conv3DNdhwcDhwcf] less the zero points.
func Conv3DNdhwcDhwcfQ(b *mlir.Builder, input, filter, inputZero, filterZero, out mlir.Value, opts ...Conv3DNdhwcDhwcfQOpts) mlir.Value {
	return named(b, NewConv3DNdhwcDhwcfQOp(b, tensorTypes(out), values{input, filter, inputZero, filterZero}, values{out}, opts...), quantizedMultiplyAdd)
}

// DepthwiseConv1DNcwCw builds linalg.depthwise_conv_1d_ncw_cw, which adds a convolution to out.
func DepthwiseConv1DNcwCw(b *mlir.Builder, input, filter, out mlir.Value, opts ...DepthwiseConv1DNcwCwOpts) mlir.Value {
	return named(b, NewDepthwiseConv1DNcwCwOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// DepthwiseConv1DNwcWc builds linalg.depthwise_conv_1d_nwc_wc, which adds a convolution to out.
func DepthwiseConv1DNwcWc(b *mlir.Builder, input, filter, out mlir.Value, opts ...DepthwiseConv1DNwcWcOpts) mlir.Value {
	return named(b, NewDepthwiseConv1DNwcWcOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// DepthwiseConv1DNwcWcm builds linalg.depthwise_conv_1d_nwc_wcm, which adds a convolution to out.
func DepthwiseConv1DNwcWcm(b *mlir.Builder, input, filter, out mlir.Value, opts ...DepthwiseConv1DNwcWcmOpts) mlir.Value {
	return named(b, NewDepthwiseConv1DNwcWcmOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// DepthwiseConv2DNchwChw builds linalg.depthwise_conv_2d_nchw_chw, which adds a convolution to out.
func DepthwiseConv2DNchwChw(b *mlir.Builder, input, filter, out mlir.Value, opts ...DepthwiseConv2DNchwChwOpts) mlir.Value {
	return named(b, NewDepthwiseConv2DNchwChwOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// DepthwiseConv2DNhwcHwc builds linalg.depthwise_conv_2d_nhwc_hwc, which adds a convolution to out.
func DepthwiseConv2DNhwcHwc(b *mlir.Builder, input, filter, out mlir.Value, opts ...DepthwiseConv2DNhwcHwcOpts) mlir.Value {
	return named(b, NewDepthwiseConv2DNhwcHwcOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// DepthwiseConv2DNhwcHwcQ builds linalg.depthwise_conv_2d_nhwc_hwc_q, which is [DepthwiseConv2DNhwcHwc] less the zero points.
func DepthwiseConv2DNhwcHwcQ(b *mlir.Builder, input, filter, inputZero, filterZero, out mlir.Value, opts ...DepthwiseConv2DNhwcHwcQOpts) mlir.Value {
	return named(b, NewDepthwiseConv2DNhwcHwcQOp(b, tensorTypes(out), values{input, filter, inputZero, filterZero}, values{out}, opts...), quantizedMultiplyAdd)
}

// DepthwiseConv2DNhwcHwcm builds linalg.depthwise_conv_2d_nhwc_hwcm, which adds a convolution to out.
func DepthwiseConv2DNhwcHwcm(b *mlir.Builder, input, filter, out mlir.Value, opts ...DepthwiseConv2DNhwcHwcmOpts) mlir.Value {
	return named(b, NewDepthwiseConv2DNhwcHwcmOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// DepthwiseConv2DNhwcHwcmQ builds linalg.depthwise_conv_2d_nhwc_hwcm_q, which is [DepthwiseConv2DNhwcHwcm] less the zero points.
func DepthwiseConv2DNhwcHwcmQ(b *mlir.Builder, input, filter, inputZero, filterZero, out mlir.Value, opts ...DepthwiseConv2DNhwcHwcmQOpts) mlir.Value {
	return named(b, NewDepthwiseConv2DNhwcHwcmQOp(b, tensorTypes(out), values{input, filter, inputZero, filterZero}, values{out}, opts...), quantizedMultiplyAdd)
}

// DepthwiseConv3DNcdhwCdhw builds linalg.depthwise_conv_3d_ncdhw_cdhw, which adds a convolution to out.
func DepthwiseConv3DNcdhwCdhw(b *mlir.Builder, input, filter, out mlir.Value, opts ...DepthwiseConv3DNcdhwCdhwOpts) mlir.Value {
	return named(b, NewDepthwiseConv3DNcdhwCdhwOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// DepthwiseConv3DNdhwcDhwc builds linalg.depthwise_conv_3d_ndhwc_dhwc, which adds a convolution to out.
func DepthwiseConv3DNdhwcDhwc(b *mlir.Builder, input, filter, out mlir.Value, opts ...DepthwiseConv3DNdhwcDhwcOpts) mlir.Value {
	return named(b, NewDepthwiseConv3DNdhwcDhwcOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// DepthwiseConv3DNdhwcDhwcm builds linalg.depthwise_conv_3d_ndhwc_dhwcm, which adds a convolution to out.
func DepthwiseConv3DNdhwcDhwcm(b *mlir.Builder, input, filter, out mlir.Value, opts ...DepthwiseConv3DNdhwcDhwcmOpts) mlir.Value {
	return named(b, NewDepthwiseConv3DNdhwcDhwcmOp(b, tensorTypes(out), values{input, filter}, values{out}, opts...), multiplyAdd)
}

// PoolingNchwMax builds linalg.pooling_nchw_max, which takes the maximum of each window.
func PoolingNchwMax(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNchwMaxOpts) mlir.Value {
	return named(b, NewPoolingNchwMaxOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindMaxSigned))
}

// PoolingNchwSum builds linalg.pooling_nchw_sum, which takes the sum of each window.
func PoolingNchwSum(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNchwSumOpts) mlir.Value {
	return named(b, NewPoolingNchwSumOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindAdd))
}

// PoolingNcwMax builds linalg.pooling_ncw_max, which takes the maximum of each window.
func PoolingNcwMax(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNcwMaxOpts) mlir.Value {
	return named(b, NewPoolingNcwMaxOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindMaxSigned))
}

// PoolingNcwSum builds linalg.pooling_ncw_sum, which takes the sum of each window.
func PoolingNcwSum(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNcwSumOpts) mlir.Value {
	return named(b, NewPoolingNcwSumOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindAdd))
}

// PoolingNdhwcMax builds linalg.pooling_ndhwc_max, which takes the maximum of each window.
func PoolingNdhwcMax(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNdhwcMaxOpts) mlir.Value {
	return named(b, NewPoolingNdhwcMaxOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindMaxSigned))
}

// PoolingNdhwcMin builds linalg.pooling_ndhwc_min, which takes the minimum of each window.
func PoolingNdhwcMin(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNdhwcMinOpts) mlir.Value {
	return named(b, NewPoolingNdhwcMinOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindMinSigned))
}

// PoolingNdhwcSum builds linalg.pooling_ndhwc_sum, which takes the sum of each window.
func PoolingNdhwcSum(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNdhwcSumOpts) mlir.Value {
	return named(b, NewPoolingNdhwcSumOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindAdd))
}

// PoolingNhwcMax builds linalg.pooling_nhwc_max, which takes the maximum of each window.
func PoolingNhwcMax(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNhwcMaxOpts) mlir.Value {
	return named(b, NewPoolingNhwcMaxOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindMaxSigned))
}

// PoolingNhwcMaxUnsigned builds linalg.pooling_nhwc_max_unsigned, which takes the unsigned maximum of each window.
func PoolingNhwcMaxUnsigned(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNhwcMaxUnsignedOpts) mlir.Value {
	return named(b, NewPoolingNhwcMaxUnsignedOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindMaxUnsigned))
}

// PoolingNhwcMin builds linalg.pooling_nhwc_min, which takes the minimum of each window.
func PoolingNhwcMin(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNhwcMinOpts) mlir.Value {
	return named(b, NewPoolingNhwcMinOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindMinSigned))
}

// PoolingNhwcMinUnsigned builds linalg.pooling_nhwc_min_unsigned, which takes the unsigned minimum of each window.
func PoolingNhwcMinUnsigned(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNhwcMinUnsignedOpts) mlir.Value {
	return named(b, NewPoolingNhwcMinUnsignedOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindMinUnsigned))
}

// PoolingNhwcSum builds linalg.pooling_nhwc_sum, which takes the sum of each window.
func PoolingNhwcSum(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNhwcSumOpts) mlir.Value {
	return named(b, NewPoolingNhwcSumOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindAdd))
}

// PoolingNwcMax builds linalg.pooling_nwc_max, which takes the maximum of each window.
func PoolingNwcMax(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNwcMaxOpts) mlir.Value {
	return named(b, NewPoolingNwcMaxOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindMaxSigned))
}

// PoolingNwcMaxUnsigned builds linalg.pooling_nwc_max_unsigned, which takes the unsigned maximum of each window.
func PoolingNwcMaxUnsigned(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNwcMaxUnsignedOpts) mlir.Value {
	return named(b, NewPoolingNwcMaxUnsignedOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindMaxUnsigned))
}

// PoolingNwcMin builds linalg.pooling_nwc_min, which takes the minimum of each window.
func PoolingNwcMin(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNwcMinOpts) mlir.Value {
	return named(b, NewPoolingNwcMinOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindMinSigned))
}

// PoolingNwcMinUnsigned builds linalg.pooling_nwc_min_unsigned, which takes the unsigned minimum of each window.
func PoolingNwcMinUnsigned(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNwcMinUnsignedOpts) mlir.Value {
	return named(b, NewPoolingNwcMinUnsignedOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindMinUnsigned))
}

// PoolingNwcSum builds linalg.pooling_nwc_sum, which takes the sum of each window.
func PoolingNwcSum(b *mlir.Builder, input, window, out mlir.Value, opts ...PoolingNwcSumOpts) mlir.Value {
	return named(b, NewPoolingNwcSumOp(b, tensorTypes(out), values{input, window}, values{out}, opts...), pooling(ElementwiseKindAdd))
}
