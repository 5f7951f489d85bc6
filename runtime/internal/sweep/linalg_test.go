package sweep

import (
	"fmt"
	"strings"
)

// namedLinalgCases returns a case for each named op. An operand is a letter for each of its dimensions.
func namedLinalgCases(usual string) (cases []string) {
	float, integer := usual, "i32"
	if usual[0] == 'i' {
		float, integer = "f32", usual
	}
	add := func(name, element string, operands ...string) {
		cases = append(cases, linalgCase(name, element, operands))
	}
	for name := range strings.FieldsSeq("abs ceil erf exp floor log negf reciprocal round rsqrt sqrt square tanh") {
		add(name, float, "nc", "nc")
	}
	for name := range strings.FieldsSeq("add div max min mul sub") {
		add(name, "T", "nc", "nc", "nc")
	}
	add("copy", "T", "nc", "nc")
	add("powf", float, "nc", "nc", "nc")
	add("div_unsigned", integer, "nc", "nc", "nc")
	add("quantized_matmul", "i32", "nc", "cf", "0", "0", "nf")
	add("quantized_batch_matmul", "i32", "gnc", "gcf", "0", "0", "gnf")
	for line := range strings.Lines(`matmul nc cf nf
		batch_matmul gnc gcf gnf
		batch_reduce_matmul gnc gcf nf
		matvec nc c n
		batch_matvec gnc gc gn
		vecmat c cf f
		batch_vecmat gc gcf gf
		dot c c -
		mmt4d ncmg fcmg nfmm
		batch_mmt4d gncmg gfcmg gnfmm
		conv_1d w W v
		conv_2d hw HW vv
		conv_3d dhw DHW vvv`) {
		words := strings.Fields(line)
		add(words[0], "T", words[1:]...)
	}
	// The names of the others give their layouts. A window is in capitals, and v is what it leaves of the input.
	window, shrunk := strings.NewReplacer("d", "D", "h", "H", "w", "W"), strings.NewReplacer("d", "v", "h", "v", "w", "v")
	for name := range strings.FieldsSeq(`conv_1d_ncw_fcw conv_1d_nwc_wcf conv_2d_nchw_fchw conv_2d_nchw_fchw_q conv_2d_ngchw_fgchw
		conv_2d_ngchw_gfchw conv_2d_ngchw_gfchw_q conv_2d_nhwc_fhwc conv_2d_nhwc_fhwc_q conv_2d_nhwc_hwcf conv_2d_nhwc_hwcf_q
		conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q conv_3d_ncdhw_fcdhw conv_3d_ndhwc_dhwcf conv_3d_ndhwc_dhwcf_q
		depthwise_conv_1d_ncw_cw depthwise_conv_1d_nwc_wc depthwise_conv_1d_nwc_wcm depthwise_conv_2d_nchw_chw
		depthwise_conv_2d_nhwc_hwc depthwise_conv_2d_nhwc_hwc_q depthwise_conv_2d_nhwc_hwcm depthwise_conv_2d_nhwc_hwcm_q
		depthwise_conv_3d_ncdhw_cdhw depthwise_conv_3d_ndhwc_dhwc depthwise_conv_3d_ndhwc_dhwcm`) {
		layouts := strings.Split(name[strings.Index(name, "d_")+2:], "_")
		image, filter, out := layouts[0], window.Replace(layouts[1]), shrunk.Replace(layouts[0])
		if strings.Contains(filter, "f") {
			out = strings.Replace(out, "c", "f", 1)
		} else if strings.Contains(filter, "m") {
			out += "m"
		}
		if strings.HasSuffix(name, "_q") {
			add(name, "i32", image, filter, "0", "0", out)
		} else {
			add(name, "T", image, filter, out)
		}
	}
	for name := range strings.FieldsSeq(`nchw_max nchw_sum ncw_max ncw_sum ndhwc_max ndhwc_min ndhwc_sum nhwc_max nhwc_max_unsigned
		nhwc_min nhwc_min_unsigned nhwc_sum nwc_max nwc_max_unsigned nwc_min nwc_min_unsigned nwc_sum`) {
		image, _, _ := strings.Cut(name, "_")
		element := "T"
		if strings.HasSuffix(name, "unsigned") {
			element = integer
		}
		add("pooling_"+name, element, image, window.Replace(strings.Trim(image, "nc")), shrunk.Replace(image))
	}
	return cases
}

var dimensions = strings.NewReplacer("n", "2x", "c", "3x", "f", "4x", "g", "2x", "m", "2x", "-", "",
	"d", "4x", "h", "4x", "w", "4x", "D", "2x", "H", "2x", "W", "2x", "v", "3x")

// linalgCase takes "0" for a zero point, and the last operand as the output.
func linalgCase(name, element string, operands []string) string {
	var parameters, values, types []string
	for i, operand := range operands {
		t := "tensor<" + dimensions.Replace(operand) + element + ">"
		if operand == "0" {
			t = "i32"
		}
		parameters, values, types = append(parameters, fmt.Sprintf("%%a%d: %s", i, t)), append(values, fmt.Sprint("%a", i)), append(types, t)
	}
	last := len(operands) - 1
	return fmt.Sprintf("func.func @named_%s(%s) -> %s {\n%%r = linalg.%[1]s ins(%[4]s : %s) outs(%s : %[3]s) -> %[3]s\nreturn %%r : %[3]s }",
		name, strings.Join(parameters, ", "), types[last], strings.Join(values[:last], ", "), strings.Join(types[:last], ", "), values[last])
}
